"""Sheets as Aseprite's exporter writes them under each of its options, and as TexturePacker does."""

import json

import pygame
import pytest

from helpers import game_of, inked, rgb
from tickwright.animation import Animation

TAGS = [("idle", 0, 1), ("run", 2, 4)]


@pytest.fixture
def load(tmp_path):
    """Cell n of the image is 8 px square, with a red of 20 * n. From cell 8 on, only its top is."""
    image = pygame.Surface((96, 8), pygame.SRCALPHA)
    for cell in range(12):
        image.fill((20 * cell, 9, 9), (8 * cell, 0, 8, 8 if cell < 8 else 4))
    pygame.image.save(image, tmp_path / "hero.png")

    def load(frames, tags=(), meta=(), top=(), **options):
        entries = [
            (
                name,
                {"frame": {"x": 8 * cell, "y": 0, "w": 8, "h": 8}, "duration": 50, **dict(*more)},
            )
            for cell, (name, *more) in enumerate((f,) if isinstance(f, str) else f for f in frames)
        ]
        listed = [{"name": name, "from": first, "to": last} for name, first, last in tags]
        rest = json.dumps(
            {"meta": {"image": "hero.png", "frameTags": listed, **dict(meta)}, **dict(top)}
        )
        hashed = ", ".join(f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries)
        text = f'{{"frames": {{{hashed}}}, {rest[1:]}'.replace("\\n", "\n")
        (tmp_path / "hero.json").write_text(text)
        return showing(tmp_path / "hero.json", **options)

    return load


def showing(path, **options):
    def start(engine):
        engine.scene.hero = Animation.aseprite(engine, str(path), **options)

    game = game_of(
        lambda engine: engine.draw(engine.scene.hero.image, 0, 0, anchor="topleft"),
        start,
        size=(20, 20),
    )
    game.step()
    return game


def cells(game, clip, at=(1, 1)):
    hero, seen = game.scene.hero, []
    hero.play(clip, loop=False, restart=True)
    while not hero.done:
        game.step()
        seen.append(rgb(game.screenshot(), *at)[0] // 20)
    return list(dict.fromkeys(seen))


def usual(numbers, name="hero"):
    return [f"{name} {number}.aseprite" for number in numbers]


@pytest.mark.parametrize(
    ("names", "tags", "version", "run"),
    [
        (usual([0, 2, 3, 4]), TAGS, "1.3.7", [1, 2, 3]),
        (usual([1, 2, 3, 4]), TAGS, "1.3.7", [1, 2, 3]),
        (usual([0, 1, 2, 4, 5, 6]), TAGS, "1.3.7-x64", [2, 3]),
        (usual([0, 1, 3, 4, 5]), TAGS, "1.2.25", [2, 3, 4]),
        (usual([0, 1, 3, 4, 5]), TAGS, None, [2, 3, 4]),
        (usual([1, 2, 3, 4, 5]), TAGS, "1.3.7", [2, 3, 4]),
        (["0", "2", "3", "4"], TAGS, "1.3.7", [1, 2, 3]),
        (["same"] * 5, TAGS, "1.3.7", [2, 3, 4]),
        (usual([0, 1, 2], "hero #run"), TAGS, "1.3.7", [0, 1, 2]),
        (
            ["hero #idle.ase", *usual([0, 1], "hero #run")],
            [("idle", 1, 1), ("run", 5, 6)],
            None,
            [1, 2],
        ),
        (["hero #idle.ase", *usual([0, 1], "hero #run")], [], None, [1, 2]),
        (["idle_0", "idle_1", "run_0", "run_1"], [("idle", 1, 2), ("run", 2, 3)], None, [2, 3]),
        (["idle", "idle", "", "run", "run"], [("idle", 0, 1), ("run", 3, 4)], None, [3, 4]),
        (usual(range(5), "level #1 (old)"), TAGS, None, [2, 3, 4]),
        (usual([0, 1], "bat") + usual([0, 1, 2]), [("fly", 0, 1), ("run", 0, 1)], None, [2, 3]),
    ],
)
def test_a_tag_gets_its_own_frames(load, names, tags, version, run):
    assert cells(load(names, tags, {"version": version}), "run") == run


def test_tags_that_share_a_name_can_each_be_played(load):
    game = load(usual(range(4)), [("hit", 0, 1), ("hit", 2, 3)])
    assert [cells(game, name) for name in ("hit 1", "hit 2", "hit")] == [[0, 1], [2, 3], [2, 3]]
    game = load(usual([0, 1], "bat") + usual([0, 1]), [("go", 0, 1), ("go", 0, 0)])
    assert [cells(game, name) for name in ("bat/go", "hero/go")] == [[0, 1], [2]]


def test_layers_are_joined_or_taken_one_by_one(load):
    hats = [
        (name, {"frame": {"x": 64, "y": 0, "w": 8, "h": 8}}) for name in usual([1], "hero (hat)")
    ]
    frames = [*usual([0, 1], "hero (body)"), *hats]
    game = load(frames, [("go", 0, 1)])
    assert (cells(game, "go"), cells(game, "go", at=(1, 6))) == ([0, 8], [0, 1])
    assert cells(load(frames, [("go", 0, 1)], layer="body"), "go") == [0, 1]


def test_two_layers_of_one_name_are_both_drawn(load):
    hat = "hero (a) 1.aseprite", {"frame": {"x": 64, "y": 0, "w": 8, "h": 8}}
    assert cells(load([*usual([0, 1], "hero (a)"), hat], [("go", 0, 1)]), "go") == [0, 8]


def trimmed(x, y, w, h, whole=16):
    corner = {"x": x, "y": y, "w": w, "h": h}
    return {"trimmed": True, "spriteSourceSize": corner, "sourceSize": {"w": whole, "h": whole}}


@pytest.mark.parametrize(
    ("entry", "ink"),
    [
        (trimmed(5, 6, 4, 4), (5, 6, 4, 4)),
        (trimmed(-2, 3, 8, 8), (0, 3, 6, 8)),
        (trimmed(8, 16, 8, 8, whole=8), (0, 0, 8, 8)),
    ],
    ids=["inner padding", "trim by grid", "split grid"],
)
def test_where_a_trimmed_frame_lands(load, entry, ink):
    assert inked(load([("hero.aseprite", entry)]).screenshot()) == ink


MULTIPLIED = {"layers": [{"name": "a"}, {"name": "b", "blendMode": "multiply"}]}
SLAB = {"vertices": [], "frame": {"x": 0, "y": 0, "w": 12, "h": 8}}


@pytest.mark.parametrize(
    ("frames", "tags", "meta", "option"),
    [
        (usual([0, 1, 2]), TAGS, {}, "--frame-range"),
        (["a_0", "a_1", "b_0", "b_1"], [("go", 0, 1)], {}, "--filename-format"),
        (["a go 0", "b go 0"], [("go", 0, 0)], {}, "--filename-format"),
        (["x (a).ase", "x (b).ase"], [], MULTIPLIED, "--split-layers"),
        (usual([0, 1], "bat") + usual([0, 1]), [("go", 0, 1)], {}, "--tagname-format"),
        ([("x 0.ase", trimmed(8, 0, 8, 8, whole=8))], TAGS, {}, "--split-grid"),
        ([("a", SLAB), "b"], [], {}, "--algorithm"),
    ],
)
def test_what_cant_be_loaded_names_the_option(load, frames, tags, meta, option):
    with pytest.raises(ValueError, match=f"hero.json.*{option}"):
        load(frames, tags, meta)


def test_a_tag_that_was_not_exported_says_so(load):
    with pytest.raises(ValueError, match="--tag"):
        load(usual([0, 1, 2], "hero #run"), TAGS).scene.hero.play("idle")
    with pytest.raises(ValueError, match="--list-tags"):
        load(usual([0, 1]), meta={"app": "https://www.aseprite.org/"}).scene.hero.play("idle")


def test_slices_follow_the_frame_and_user_data_is_kept(load):
    keys = [{"frame": n, "bounds": {"x": 1, "y": 2, "w": w, "h": 4}} for n, w in ((1, 3), (2, 0))]
    meta = {"slices": [{"name": "hit", "data": "two\nlines", "keys": keys}], "image": "old.png"}
    game, seen = load(usual(range(3)), meta=meta), []
    for _ in range(3):
        seen.append(game.scene.hero.slices)
        game.step(3)
    assert seen == [{}, {"hit": (1, 2, 3, 4)}, {}]
    assert game.scene.hero.meta["slices"][0]["data"] == "two\nlines"


def test_an_atlas_has_a_clip_for_each_series_and_each_picture(load):
    frames = [
        "walk/10.png",
        "walk/9.png",
        ("coin.png", {"pivot": {"x": 0.5, "y": 1}}),
        "fx (1).png",
    ]
    game = load(frames, top={"animations": {"spin": ["coin.png", "walk/10.png"]}})
    clips = "walk", "spin", "walk/9.png", "fx", "coin"
    assert [cells(game, clip) for clip in clips] == [[1, 0], [2, 0], [1], [3], [2]]
    assert game.scene.hero.anchor == (0.5, 1)


@pytest.mark.parametrize("style", ["phaser", "pixi"])
def test_an_atlas_of_several_images_with_a_turned_frame(tmp_path, style):
    upright = pygame.Surface((6, 4))
    upright.fill((40, 9, 9))
    upright.fill((100, 9, 9), (0, 0, 2, 2))
    pygame.image.save(upright, tmp_path / "0.png")
    pygame.image.save(pygame.transform.rotate(upright, -90), tmp_path / "1.png")
    entry = {"frame": {"x": 0, "y": 0, "w": 6, "h": 4}, **trimmed(3, 1, 6, 4)}
    pages = [
        {"image": f"{n}.png", "frames": [{"filename": f"a{n}", "rotated": n == 1, **entry}]}
        for n in (0, 1)
    ]
    for n, page in enumerate(pages):
        meta = {"image": page["image"], "related_multi_packs": [f"{1 - n}.json"]}
        data = (
            {"textures": pages} if style == "phaser" else {"frames": page["frames"], "meta": meta}
        )
        (tmp_path / f"{n}.json").write_text(json.dumps(data))
    game = showing(tmp_path / "0.json", fps=60)
    first = game.screenshot()
    game.step()
    assert game.frame.images[0].image.endswith("@90")
    assert inked(first) == (3, 1, 6, 4)
    assert pygame.image.tobytes(game.screenshot(), "RGB") == pygame.image.tobytes(first, "RGB")
