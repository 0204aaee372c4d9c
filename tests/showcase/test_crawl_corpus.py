"""The Crawl against what the original game does with other people's maps."""

import csv
import io
import json

import pytest

from helpers import corpus_files
from scenes.crawl import Crawl
from scenes.crawl.map_reader import SAVE_HEADER
from tickwright import Game, UsageError
from tickwright._cli.main import main

KINDLY_ACCEPTED = {"bom.map", "count-space.map", "health-space.map", "value-comma.map"}


def originals_part(path):
    return path.read_bytes().split(SAVE_HEADER.encode())[0]


def verdict_on(path):
    with open(path.with_name("index.tsv"), encoding="utf-8") as index:
        return next(
            r["loader"] for r in csv.DictReader(index, delimiter="\t") if r["file"] == path.name
        )


def command(game, line):
    verb, _, name = line.partition(" ")
    game.click(verb.title())
    if len(game.scenes) > 1:
        game.type(name)
        game.press("enter")


@pytest.mark.parametrize("path", corpus_files("crawl/*/*.map"), ids=lambda path: path.name)
def test_loading_and_saving(path, tmp_path):
    if verdict_on(path) != "accepted" and path.name not in KINDLY_ACCEPTED:
        with pytest.raises(UsageError, match=r"^Unable to load file\n.*, line \d+: ."):
            Game(Crawl, path)
        return
    command(Game(Crawl, path), f"save {tmp_path / 'out'}")
    if path.with_suffix(".saved").exists():
        assert originals_part(tmp_path / "out") == path.with_suffix(".saved").read_bytes()
    assert Game(Crawl, tmp_path / "out").scene.messages == Game(Crawl, path).scene.messages


@pytest.mark.parametrize("path", corpus_files("crawl/*/*.json"), ids=lambda path: path.name)
def test_playthroughs(path, tmp_path, monkeypatch, capsys):
    steps = json.loads(path.read_text(encoding="utf-8"))
    dungeon = path.with_name(path.name.split(".")[0] + ".map")
    game = Game(Crawl, dungeon)
    crawl = game.scene
    for step in steps:
        before = len(crawl.messages)
        if not crawl.adventure.is_over:
            command(game, step["command"])
        assert crawl.messages[before:] == step["output"], step["command"]
    crawl.adventure.save(str(tmp_path / "out"))
    assert originals_part(tmp_path / "out") == path.with_suffix(".final").read_bytes()

    monkeypatch.setattr("sys.stdin", io.StringIO("".join(s["command"] + "\n" for s in steps)))
    assert main(["play", "crawl", str(dungeon), "--text"]) == 0
    assert capsys.readouterr() == ("".join(line + "\n" for line in crawl.messages), "")
