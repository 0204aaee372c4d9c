"""A picture for each thing, from the words of its name."""

import re
import zlib
from functools import lru_cache
from typing import Any

from sprites import Critter, Thing
from tickwright import SimulationEngine

from .dungeon import kind_of

# Each picture, and the words besides its own name that call for it.
TREASURES = {
    "beard": "moustache wig",
    "bell": "chime gong",
    "biscuit": "cookie brownie cake bread sandwich chip food pie",
    "blade": "sword dagger knife harpoon spear axe scrimshaw",
    "book": "ledger log magazine file tome diary",
    "boot": "shoe sock doormat",
    "bottle": "brandy potion flask oilcan wine rum",
    "candle": "matches lamp torch lantern fuse",
    "cheese": "",
    "chest": "trunk box crate treasure",
    "coin": "penny pennies copper",
    "dial": "wristwatch watch clock compass sextant astrolabe",
    "dustpan": "shovel spade paddle",
    "feather": "pen quill",
    "fiddle": "concertina violin lute harp",
    "fish": "kipper",
    "fork": "pliers peg trident",
    "gem": "ruby diamond emerald sapphire jewel crystal",
    "glove": "gauntlet mitten",
    "gold": "doubloon money silver",
    "hat": "wester cap helmet",
    "herb": "leaf plant flower",
    "hook": "rod paperclip",
    "horn": "trumpet shot",
    "hourglass": "weekend time",
    "key": "",
    "kite": "",
    "ladder": "",
    "lens": "glass",
    "machine": "typewriter stapler abacus",
    "mug": "tankard cup goblet",
    "paper": "note ticket form card postcard minutes proof scroll letter map",
    "pearl": "shell earplugs",
    "purse": "pay fund bag sack",
    "ring": "halo crown",
    "rock": "coal stone iron ore ambergris",
    "spyglass": "telescope",
    "stamp": "seal",
    "star": "",
    "thimble": "",
    "umbrella": "",
    "urn": "vase pot jar",
    "wheel": "",
}
CRITTERS = {
    "bat": "",
    "bird": "gull puffin crow owl",
    "bug": "beetle spider ant",
    "crab": "krill lobster",
    "envelope": "",
    "fog": "cloud mist",
    "frog": "toad",
    "ghost": "banshee spirit wraith",
    "goat": "",
    "goblin": "thief ghoul orc troll",
    "hound": "cerberus committee dog wolf",
    "imp": "devil demon dragon boss",
    "limpet": "barnacle snail",
    "mermaid": "figurehead witch",
    "moth": "",
    "rat": "mouse",
    "reaper": "secretary ferryman death",
    "serpent": "eel snake worm",
    "shark": "",
    "skeleton": "clerk bosun",
    "slime": "blob",
    "squid": "octopus kraken",
    "stranger": "hermit man guard wizard witcher",
    "tape": "",
    "vampire": "auditor",
}
ANY_TREASURE = "chest", "purse", "gem", "gold", "urn", "ring"
ANY_CRITTER = "imp", "slime", "goblin", "bat", "bug", "serpent"
SIZE = 96


def picture_of(thing: Thing) -> str:
    if isinstance(thing, Critter):
        name = _choose(True, thing.name[:200], thing.description[:200])
        return f"images/crawl/critters/{name}.png"
    return f"images/crawl/treasures/{_choose(False, thing.name[:200], '')}.png"


def draw_thing(
    engine: SimulationEngine, thing: Thing, x: float, y: float, size: float, **style: Any
) -> None:
    """A fainted critter lies on its back, and has lost its colour."""
    if kind_of(thing) == "fainted":
        style = {"angle": 180, "tint": "#b9b0e0", **style}
    engine.draw(picture_of(thing), x, y, scale=size / SIZE, **style)


@lru_cache(maxsize=4096)
def _choose(is_critter: bool, name: str, description: str) -> str:
    """By the name's last known word, as in "copper coin"; else the description's first; else by lot."""
    pictures, others = (CRITTERS, ANY_CRITTER) if is_critter else (TREASURES, ANY_TREASURE)
    known = {
        word: picture for picture, words in pictures.items() for word in (picture, *words.split())
    }
    named, described = (re.findall("[a-z]+", text.lower()) for text in (name, description))
    for word in (*reversed(named), *described):
        if picture := known.get(word) or known.get(word.removesuffix("s")):
            return picture
    return others[zlib.crc32(name.encode(errors="replace")) % len(others)]
