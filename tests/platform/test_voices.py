"""Pitch, pan, places, buses and voices, as SDL's disk driver hears them."""

import pickle
import time
import wave

import numpy
import pytest

from helpers import game_of
from tickwright import Entity
from tickwright._game.game import session_of
from tickwright._platform.sdl.mixer import SdlMixer
from tickwright._platform.speaker import Speaker

RATE = 44100
COIN = "sounds/coin.wav"


@pytest.fixture
def hear(tmp_path, monkeypatch):
    """Runs `script(engine, tone)` in real time, and gives the samples that were not silent."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    tone = str(tmp_path / "tone.wav")
    with wave.open(tone, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        turns = numpy.arange(RATE // 10) * 1000 / RATE
        file.writeframes((numpy.sin(2 * numpy.pi * turns) * 10_000).astype("<i2").tobytes())

    def run(script, ticks=12):
        game = game_of(start=lambda engine: engine.spawn(script(engine, tone)))
        session, speaker = session_of(game), Speaker(SdlMixer())
        speaker._mixer._open()  # Even for silence.
        try:
            for _ in range(ticks):
                output = session.step()
                speaker.play(output.sounds, output.mix)
                time.sleep(1 / 60)
        finally:
            speaker._mixer.close()
        samples = numpy.fromfile(tmp_path / "out.raw", "<i2").reshape(-1, 2) / 10_000
        loud = numpy.flatnonzero(abs(samples).max(axis=1) > 0.01)
        return samples[loud[0] : loud[-1]] if len(loud) else samples[:1]

    return run


def frequency(samples):
    spectrum = abs(numpy.fft.rfft(samples.sum(axis=1), RATE))
    return int(spectrum.argmax())


def peaks(samples):
    return pytest.approx(list(abs(samples).max(axis=0)), abs=0.03)


def once(**options):
    async def script(engine, tone):
        engine.audio.buses["quiet"] = 0.5
        engine.audio.buses["music"] = 0
        engine.audio.play(tone, **options)

    return script


@pytest.mark.parametrize("pitch", [0.75, 2])
def test_pitch_changes_the_note_and_the_length(hear, pitch):
    samples = hear(once(pitch=pitch), 20)
    assert frequency(samples) == pytest.approx(1000 * pitch, abs=5)
    assert len(samples) == pytest.approx(RATE / 10 / pitch, rel=0.02)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"pan": -1}, [1, 0]),
        ({"pan": 0.5, "volume": 0.5, "pitch": 1.5}, [0.25, 0.5]),
        ({"bus": "quiet"}, [0.5, 0.5]),
        ({"at": (400, 300)}, [1, 1]),
        ({"at": (800, 300)}, [0.2, 1]),
        ({"at": (-400, 300)}, [0.25, 0]),
        ({"at": (400, 5000)}, [0, 0]),
    ],
)
def test_how_loud_each_speaker_is(hear, options, expected):
    assert expected == peaks(hear(once(**options), 5))


def test_the_music_has_a_bus(hear):
    async def script(engine, tone):
        engine.audio.buses.update({"music": 0.5, "effects": 0})
        engine.audio.music(tone)

    assert peaks(hear(script, 5)) == [0.5, 0.5]


def test_a_voice_changes_as_it_plays_and_stops_alone(hear):
    async def script(engine, tone):
        first = engine.audio.play(tone, loop=True, pan=-1)
        second = engine.audio.play(tone, loop=True, pan=1)
        await engine.wait(0.15)
        first.stop()
        second.pitch, second.volume = 2, 0.5

    samples = hear(script, 34)
    start, end = samples[1024:3024], samples[-2000:]
    assert (frequency(start), peaks(start)) == (1000, [1, 1])
    assert (frequency(end), peaks(end)) == (pytest.approx(2000, abs=5), [0, 0.5])


def test_a_placed_loop_follows_its_entity(hear):
    async def script(engine, tone):
        bee = Entity(0, 300)
        engine.audio.play(tone, loop=True, at=bee)
        await engine.wait(0.12)
        bee.x = 800

    samples = hear(script, 16)
    assert [peaks(samples[:500]), peaks(samples[-500:])] == [[1, 0.2], [0.2, 1]]


def test_the_frame_holds_each_change_and_keeps_its_tuples():
    def update(engine):
        if engine.tick == 1:
            engine.scene.voice = engine.audio.play(COIN, pitch=2, at=[1, 2], bus="ui")
        engine.scene.voice.pan = 0 if engine.tick < 2 else 7
        if engine.tick > 3:
            engine.scene.voice.stop(fade=1)

    game, heard = game_of(update), []
    for _ in range(5):
        game.step()
        heard += pickle.loads(pickle.dumps(game.frame.sounds))
    assert [(c.action, c.pitch, c.pan, c.at, c.bus, len(c)) for c in heard] == [
        (action, 2, pan, (1, 2), "ui", 6)
        for action, pan in (("play", 0), ("change", 1), ("stop", 1))
    ]
    assert game.sounds == [COIN]
    assert game.clone().checksum() == game.checksum()


@pytest.mark.parametrize("option", [{"pitch": 2}, {"pan": 1}, {"at": (0, 0)}, {"bus": "ui"}])
def test_a_checkpoint_counts_each_option(option):
    def checkpoint(**options):
        game = game_of(lambda engine: engine.audio.play(COIN, **options) and None)
        game.step()
        return session_of(game).checkpoint()

    assert checkpoint(**option) != checkpoint() == checkpoint(pitch=1.0, bus="effects")


def test_a_rewind_brings_back_the_loops_that_were_on():
    def start(engine):
        engine.audio.play(COIN, loop=True).stop()
        engine.audio.play("sounds/step.wav", loop=True)
        engine.audio.stop("sounds/step.wav")
        engine.audio.play(COIN, loop=True).volume = 0.5

    game, speaker = game_of(start=start), Speaker(SdlMixer())
    game.step()
    try:
        speaker.play(game.frame.sounds[:1], session_of(game).mix)
        speaker.start_over(session_of(game).mix)
        assert [effect.heard().volume for effect in speaker._effects.values()] == [0.5]
    finally:
        speaker._mixer.close()


@pytest.mark.parametrize(
    "option", [{"pitch": 0}, {"pan": "left"}, {"at": 3}, {"at": (0, float("nan"))}, {"bus": 1}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises((TypeError, ValueError), match=next(iter(option))):
        game_of(start=lambda engine: engine.audio.play(COIN, **option))
