"""What stands in for pygame and Pillow in a browser does what they do."""

import copy
import operator
import pickle
import random
import warnings

import numpy
import pygame
import pytest
from PIL import Image

from tickwright._platform.web.stand_ins import pygame as ours
from tickwright._platform.web.stand_ins.PIL import Image as OurImage

ROUNDS = 60
OPERATORS = (
    "add sub mul truediv floordiv mod iadd isub imul itruediv ifloordiv eq ne lt ge contains"
)


def number(chance):
    whole = chance.randint(-9, 30)
    return chance.choice((whole, whole, whole / 4, chance.uniform(-30, 60), 0, 90))


ARGUMENTS = {
    "n": number,
    "u": lambda chance: chance.choice((0, 1, 0.5, chance.random(), chance.random(), 1.5)),
    "p": lambda chance: (number(chance), number(chance)),
    "r": lambda chance: tuple(number(chance) for _ in range(4)),
    "R": lambda chance: [ARGUMENTS["r"](chance) for _ in range(chance.randint(0, 4))],
    "D": lambda chance: dict.fromkeys(ARGUMENTS["R"](chance), 1),
    "c": lambda chance: tuple(chance.choice((0, 255, chance.randrange(256))) for _ in range(4)),
    "b": lambda chance: chance.choice((chance.randrange(256), 256, -1)),
    "i": lambda chance: chance.choice((0, 1, -1, 3, 4, slice(1, None))),
    "h": lambda chance: (chance.uniform(0, 360), *(chance.uniform(0, 100) for _ in range(3))),
    "f": lambda chance: tuple(chance.random() for _ in range(3)),
    "y": lambda chance: (
        chance.uniform(0.4, 0.6),
        chance.uniform(-0.2, 0.2),
        chance.uniform(-0.2, 0.2),
    ),
    "s": lambda chance: chance.choice(
        ("#1a2b3c", "#1a2b3c80", "0xFF0000", "#abc", "sky blue", "no")
    ),
    "x": lambda chance: chance.choice((None, "text", (1,), (1, "a"))),
}
# By the letters of their arguments. "=" marks what is assigned.
VECTOR = {
    "": "length length_squared magnitude magnitude_squared normalize normalize_ip is_normalized "
    "as_polar copy x y xy yx xx yy angle angle_rad epsilon update",
    "n": "rotate rotate_ip rotate_rad rotate_rad_ip rotate_ip_rad scale_to_length clamp_magnitude "
    "clamp_magnitude_ip update x= y=",
    "nn": "clamp_magnitude update",
    "p": "dot cross angle_to reflect reflect_ip distance_to distance_squared_to project from_polar "
    "update xy= yx=",
    "pu": "lerp slerp smoothstep",
    "pn": "move_towards move_towards_ip",
    "i": "__getitem__",
    "x": "dot x=",
}
RECT = {
    "": "normalize copy",
    "n": "x= y= w= h= width= height= top= left= bottom= right= centerx= centery= scale_by scale_by_ip",
    "p": "topleft= topright= bottomleft= bottomright= midtop= midleft= midbottom= midright= size= "
    "center= relcenter= move move_ip inflate inflate_ip collidepoint",
    "nn": "move inflate collidepoint scale_by",
    "r": "clip clamp clamp_ip fit update union union_ip colliderect contains clipline",
    "pp": "update colliderect clipline",
    "R": "unionall unionall_ip collidelist collidelistall collideobjects collideobjectsall",
    "D": "collidedict collidedictall",
    "i": "__getitem__",
    "x": "move colliderect x=",
}
COLOR = {
    "": "normalize grayscale premul_alpha copy rgb bgra",
    "b": "r= g= b= a=",
    "c": "update",
    "s": "update hex= from_hex",
    "h": "hsva= hsla= from_hsva from_hsla",
    "f": "cmy= from_cmy normalized= from_normalized",
    "y": "i1i2i3= from_i1i2i3",
    "u": "correct_gamma",
    "cu": "lerp",
    "i": "__getitem__",
}
KINDS = {"Vector2": ("p", VECTOR), "Rect": ("r", RECT), "FRect": ("r", RECT), "Color": ("c", COLOR)}


def plain(value):
    if type(value).__name__ in KINDS:
        return [type(value).__name__, *value]
    if isinstance(value, tuple | list):
        return [part for each in value for part in plain(each)]
    return [value]


def outcome(action, module, kind, start):
    subject = getattr(module, kind)(start)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            return plain((action(subject, module), subject))
    except (TypeError, ValueError, IndexError, ZeroDivisionError) as error:
        return [type(error).__name__]


def assert_alike(action, kind, start, what):
    real, stand_in = (outcome(action, module, kind, start) for module in (pygame, ours))
    if kind == "Color" and "hs" in str(what):  # They go through colorsys, in another order.
        real = pytest.approx(real, abs=1e-9)
    if kind == "FRect" and "clipline" in str(what):  # The last bit of a 32-bit float.
        real = pytest.approx(real, abs=1e-4)
    assert stand_in == real, (kind, start, what)


def use(name, args):
    def action(subject, module):
        if name.endswith("="):
            return setattr(subject, name[:-1], *args), getattr(subject, name[:-1])
        member = getattr(subject, name)
        return member(*args) if callable(member) else member

    return action


@pytest.mark.parametrize("kind", KINDS)
def test_every_member_does_what_pygame_s_does(kind):
    chance, (shape, members) = random.Random(1), KINDS[kind]
    tried = {name.strip("=") for names in members.values() for name in names.split()}
    public = {name for name in dir(getattr(pygame, kind)) if not name.startswith("_")}
    assert public - tried <= {"elementwise", "move_to", "set_length"}
    assert public <= set(dir(getattr(ours, kind)))
    for letters, names in members.items():
        for name in names.split() * ROUNDS:
            start, args = ARGUMENTS[shape](chance), [ARGUMENTS[each](chance) for each in letters]
            if name == "fit" and 0 in map(int, (*start[2:], *args[0][2:])):
                continue  # C divides by zero there.
            assert_alike(use(name, args), kind, start, (name, args))


@pytest.mark.parametrize("kind", KINDS)
def test_operators_and_copies_do_too(kind):
    chance, shape = random.Random(2), KINDS[kind][0]
    for name in OPERATORS.split() * ROUNDS:
        apply, start = getattr(operator, name), ARGUMENTS[shape](chance)
        other = chance.choice((start, ARGUMENTS[shape](chance)))
        actions = [
            lambda it, module, f=apply, other=other: f(it, getattr(module, kind)(other)),
            lambda it, module, f=apply, other=other: f(it, other),
        ]
        if kind == "Color" and name.endswith("mul"):
            del actions[1]  # It would repeat the tuple, billions of times.
        if kind == "Vector2":
            factor = number(chance)
            actions.append(lambda it, _, f=apply, n=factor: f(it, n))
            if name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "eq", "ne", "lt", "ge"):
                actions.append(lambda it, _, f=apply, other=other: f(other, it))
                actions.append(lambda it, _, f=apply, other=other: f(it.elementwise(), other))
                actions.append(lambda it, _, f=apply, n=factor: f(n, it.elementwise()))
        for index, action in enumerate(actions):
            assert_alike(action, kind, start, (name, other, index))
    unary = repr, str, bool, len, copy.deepcopy, hash, operator.neg, operator.invert, round
    for apply in (*unary, lambda it: pickle.loads(pickle.dumps(it))) * 10:
        assert_alike(lambda it, _, f=apply: f(it), kind, ARGUMENTS[shape](chance), apply)


def surfaces(chance, size):
    data = chance.randbytes(4 * size[0] * size[1])
    return [m.image.frombuffer(data, size, "BGRA").premul_alpha() for m in (pygame, ours)]


def gap(real, stand_in):
    assert real.size == stand_in.size
    a, b = (m.image.tobytes(s, "RGBA") for m, s in ((pygame, real), (ours, stand_in)))
    return abs(numpy.frombuffer(a, "u1").astype(int) - numpy.frombuffer(b, "u1"))


BLENDS = (
    "RGB_ADD RGB_SUB RGB_MULT RGBA_ADD RGBA_SUB RGBA_MULT RGBA_MIN RGBA_MAX PREMULTIPLIED plain"
)


@pytest.mark.parametrize("flag", BLENDS.split())
def test_blits_and_fills(flag):
    chance, flags = random.Random(3), getattr(pygame, f"BLEND_{flag}", 0)
    for _ in range(20):
        targets, sources = surfaces(chance, (16, 12)), surfaces(chance, (9, 9))
        place = chance.randint(-10, 18), chance.randint(-10, 14)
        area = chance.choice((None, (2, 3, 20, 4), (-2, -1, 6, 6)))
        color, clip = ARGUMENTS["c"](chance), chance.choice((None, (1, 2, 10, 8)))
        for target, source in zip(targets, sources, strict=True):
            target.set_clip(clip)
            target.blit(source, place, area, flags)
            if flag != "PREMULTIPLIED":
                target.fill(color, (3, 3, 30, 2), flags)
        assert gap(*targets).max() <= 1


def test_scaling_and_turning():
    chance = random.Random(4)
    for size in (8, 6), (4, 3), (16, 12), (21, 13), (5, 9):
        pair = surfaces(chance, (8, 6))
        for name, args, most in (
            ("scale", [size], 0),
            ("smoothscale", [size], 3),
            ("flip", [True, size[0] % 2], 0),
            ("rotate", [90 * size[0]], 0),
        ):
            results = (
                getattr(m.transform, name)(s, *args)
                for m, s in zip((pygame, ours), pair, strict=True)
            )
            assert gap(*results).max() <= most, (name, args)


@pytest.mark.parametrize(
    "name, args",
    [
        ("rect", [(5, 6, 50, 40), 3]),
        ("ellipse", [(3, 4, 55, 40)]),
        ("circle", [(30, 30), 25, 6]),
        ("line", [(3, 5), (57, 31), 4]),
        ("line", [(30, 55), (21, 2), 3]),
        ("polygon", [[(4, 4), (55, 10), (30, 25), (40, 56)]]),
    ],
)
def test_shapes_differ_in_few_pixels(name, args):
    pair = [module.Surface((60, 60), pygame.SRCALPHA) for module in (pygame, ours)]
    for module, surface in zip((pygame, ours), pair, strict=True):
        getattr(module.draw, name)(surface, "white", *args)
    painted = pygame.mask.from_surface(pair[0]).count()
    assert numpy.count_nonzero(gap(*pair)) / 4 < 0.08 * painted


@pytest.mark.parametrize(
    "change",
    [
        lambda it, module: it.crop((-2, 3, 12, 20)),
        lambda it, module: it.convert("RGBa"),
        lambda it, module: it.transpose(module.Transpose.ROTATE_90),
        lambda it, module: it.alpha_composite(it.crop((1, 1, 6, 6)), (3, 2)) or it,
        lambda it, module: it.convert("RGBa").resize((23, 17), module.Resampling.BILINEAR),
        lambda it, module: it.convert("RGBa").resize(
            (4, 3), module.Resampling.HAMMING, (1, 1, 9.5, 8)
        ),
        lambda it, module: it.resize((30, 24), module.Resampling.NEAREST),
        lambda it, module: it.transform(
            (9, 9), module.Transform.AFFINE, (0.83, 0.61, -2, -0.61, 0.83, 3)
        ),
    ],
)
def test_pictures(change):
    data = random.Random(5).randbytes(4 * 80)
    real, stand_in = (change(m.frombytes("RGBA", (10, 8), data), m) for m in (Image, OurImage))
    assert abs(numpy.asarray(real).astype(int) - stand_in.pixels).max() <= 1
