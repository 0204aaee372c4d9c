"""Prints how many MB the peak memory grows by: over a million ticks, then over 999 more games."""

from common import peak_megabytes as peak

from tickwright import Game

games = [Game("carnival")]
games[0].step(10_000)
before = peak()
games[0].step(1_000_000)
print(peak() - before)
before = peak()
for seed in range(999):
    games.append(Game("carnival", seed=seed))
    games[-1].step(60)
print(peak() - before)
