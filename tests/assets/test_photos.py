import io
import struct

import pytest
from PIL import Image, ImageCms

from helpers import drawn, picture_of, rgb, solid


def shown(path):
    sizes = []

    def update(engine):
        sizes.append(engine.image_size(path))
        engine.draw(path, 0, 0, anchor="topleft")

    return picture_of(update), sizes[0]


def red_and_blue_swapped():
    """A colour profile."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")


def is_near(color, wanted):
    return all(abs(a - b) <= 6 for a, b in zip(color, wanted, strict=True))


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "avif"])
@pytest.mark.parametrize(
    ("orientation", "size", "marked"),
    [
        (1, (64, 32), (4, 4)),
        (2, (64, 32), (60, 4)),
        (3, (64, 32), (60, 28)),
        (6, (32, 64), (28, 4)),
        (8, (32, 64), (4, 60)),
    ],
)
def test_a_photo_stands_as_its_camera_was_held(tmp_path, suffix, orientation, size, marked):
    photo, exif = Image.new("RGB", (64, 32), "blue"), Image.Exif()
    photo.paste("white", (0, 0, 16, 16))
    exif[274] = orientation
    photo.save(tmp_path / f"a.{suffix}", exif=exif)
    picture, found = shown(tmp_path / f"a.{suffix}")
    assert found == size and is_near(rgb(picture, *marked), (255, 255, 255))


@pytest.mark.parametrize(
    ("mode", "value", "suffix", "wanted"),
    [
        ("CMYK", (55, 215, 215, 0), "jpg", (200, 40, 40)),
        ("L", 90, "jpg", (90, 90, 90)),
        ("I;16", 90 * 257, "tiff", (90, 90, 90)),
        ("F", 0.4, "tiff", (102, 102, 102)),
        ("RGB", (9, 99, 199), "bmp", (9, 99, 199)),
    ],
)
def test_a_photo_keeps_its_colours(tmp_path, mode, value, suffix, wanted):
    Image.new(mode, (16, 16), value).save(tmp_path / f"a.{suffix}")
    assert is_near(rgb(shown(tmp_path / f"a.{suffix}")[0], 8, 8), wanted)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored(tmp_path):
    swapped = red_and_blue_swapped()
    for name, profile, wanted in (("a", swapped, (0, 0, 255)), ("b", b"junk", (255, 0, 0))):
        Image.new("RGB", (16, 16), "red").save(tmp_path / f"{name}.jpg", icc_profile=profile)
        assert is_near(rgb(shown(tmp_path / f"{name}.jpg")[0], 8, 8), wanted)


@pytest.mark.parametrize("suffix", ["tiff", "png"])
def test_a_profile_is_applied_to_a_palette(tmp_path, suffix):
    swapped = red_and_blue_swapped()
    (exif := Image.Exif())[274] = 1
    Image.new("RGB", (16, 16), "red").convert("P").save(
        path := tmp_path / f"a.{suffix}", icc_profile=swapped, exif=exif
    )
    assert is_near(rgb(shown(path)[0], 8, 8), (0, 0, 255))


@pytest.mark.parametrize(("tag", "cut"), [(282, 0), (296, 0), (270, 2)])
def test_a_photo_with_a_wrongly_typed_tag_or_no_end_is_still_upright(tmp_path, tag, cut):
    """The tag holds text, where the first two should hold a number."""
    tags = struct.pack("<HHIIHHI4s", 274, 3, 1, 6, tag, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    Image.new("RGB", (64, 32), "blue").save(data := io.BytesIO(), "JPEG", exif=exif)
    (path := tmp_path / "a.jpg").write_bytes(data.getvalue()[: -cut or None])
    assert shown(path)[1] == (32, 64)


def test_a_grey_photos_profile_is_applied(tmp_path):
    """In this profile a level is a share of the light, so 128 is half as bright as white."""
    header = struct.pack(">I4xI4s4s4s12x4s88x", 160, 0x02100000, b"mntr", b"GRAY", b"XYZ ", b"acsp")
    curve = struct.pack(">I4sII4s4xIH2x", 1, b"kTRC", 144, 16, b"curv", 1, 256)
    Image.new("L", (16, 16), 128).save(tmp_path / "a.jpg", icc_profile=header + curve)
    assert is_near(rgb(shown(tmp_path / "a.jpg")[0], 8, 8), (188, 188, 188))


def test_a_png_that_is_cut_short_is_refused_without_a_screenshot(tmp_path):
    Image.effect_noise((64, 64), 50).save(data := io.BytesIO(), "png")
    (tmp_path / "a.png").write_bytes(data.getvalue()[:900])
    with pytest.raises(ValueError, match="damaged"):
        drawn(lambda engine: engine.draw(tmp_path / "a.png", 0, 0))


def test_a_turned_part_is_stood_up_and_placed():
    sheet = solid((8, 4), "blue")
    sheet.set_at((5, 0), "red")  # Turned clockwise, the top left corner lies at the top right.

    def update(engine):
        engine.add_image("s", sheet)
        assert engine.image_size("s#2,0,4,2@90") == (2, 4)
        engine.draw("s#2,0,4,2,1,2,9,9@90", 0, 0, anchor="topleft")

    picture = picture_of(update)
    assert [rgb(picture, *at) for at in ((1, 2), (2, 5), (3, 2))] == [
        (255, 0, 0),
        (0, 0, 255),
        (0, 0, 0),
    ]
