"""Small fonts of each kind, made for the tests."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph as SbixGlyph
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

ROWS = [".##.", "#..#", "#..#", "#..#", ".##."]
"""Every letter looks like this, in an em of 8 pixels, and advances by 5."""
CELLS = [(x, y) for y, row in enumerate(ROWS) for x, mark in enumerate(row) if mark == "#"]
ASCII = [chr(code) for code in range(33, 127)]


def _squares(pen):
    for x, y in CELLS:
        left, bottom = 128 * x, 128 * (4 - y)
        pen.moveTo((left, bottom))
        for corner in ((0, 128), (128, 128), (128, 0)):
            pen.lineTo((left + corner[0], bottom + corner[1]))
        pen.closePath()
    return pen


def outline_font(family="Dots", style="Regular", advance=5, is_cff=False, letters=ASCII):
    builder = FontBuilder(1024, isTTF=not is_cff)
    builder.setupGlyphOrder([".notdef", "space", "ring"])
    builder.setupCharacterMap({32: "space"} | {ord(letter): "ring" for letter in letters})
    if is_cff:
        pens = {name: T2CharStringPen(640, None) for name in (".notdef", "space", "ring")}
        _squares(pens["ring"])
        builder.setupCFF(family, {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    else:
        blank = TTGlyphPen(None).glyph()
        ring = _squares(TTGlyphPen(None)).glyph()
        builder.setupGlyf({".notdef": blank, "space": blank, "ring": ring})
    builder.setupHorizontalMetrics(dict.fromkeys((".notdef", "space", "ring"), (128 * advance, 0)))
    builder.setupHorizontalHeader(ascent=896, descent=-128)
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupOS2(usWeightClass=700 if "Bold" in style else 400)
    builder.setupPost(italicAngle=-10 if "Italic" in style else 0)
    return builder


def ttf(path, **options):
    outline_font(**options).save(path)


def otf(path):
    ttf(path, is_cff=True)


def ttc(path):
    ttf(data := BytesIO())
    collection = TTCollection()
    collection.fonts = [TTFont(data)]
    collection.save(path)


def woff(path):
    font = outline_font().font
    font.flavor = "woff"
    font.save(path)


def thin_variable(path):
    """Its letters advance by 5 at its first weight, 100, and by 8 at 400."""
    builder = outline_font()
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    points = len(builder.font["glyf"]["ring"].coordinates)
    deltas = [(0, 0)] * points + [(0, 0), (1024, 0), (0, 0), (0, 0)]
    builder.setupGvar({"ring": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    builder.save(path)


def sparse_woff(path):
    """It has no space and no capital, and draws a box for what it lacks."""
    font = outline_font(letters="abos17").font
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 640), (512, 640), (512, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font["glyf"][".notdef"], font.flavor = pen.glyph(), "woff"
    for table in font["cmap"].tables:
        table.cmap.pop(32, None)
    font.save(path)


def _with_cmap(path, platform, first):
    font = outline_font().font
    table = font["cmap"].tables[0]
    table.platformID, table.platEncID = platform, 0
    table.cmap = {first + code: name for code, name in table.cmap.items()}
    font["cmap"].tables = [table]
    font.save(path)


def symbol_ttf(path):
    _with_cmap(path, 3, 0xF000)


def mac_ttf(path):
    _with_cmap(path, 1, 0)


def colr(path, **options):
    builder = outline_font(**options)
    builder.setupCOLR({"ring": [("ring", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(path)


def sbix(path, **options):
    font, png = outline_font(**options).font, BytesIO()
    Image.new("RGB", (32, 40), "red").save(png, "png")
    strike = Strike(ppem=64)
    strike.glyphs["ring"] = SbixGlyph(
        glyphName="ring", graphicType="png ", imageData=png.getvalue()
    )
    font["sbix"] = newTable("sbix")
    font["sbix"].strikes[64] = strike
    font.save(path)


def colr_woff(path):
    colr(data := BytesIO())
    font = TTFont(data)
    font.flavor = "woff"
    font.save(path)


def partly(kind):
    """Only H has colours."""

    def build(path):
        kind(data := BytesIO())
        font = TTFont(data)
        font.ensureDecompiled()
        font["glyf"]["space"] = font["glyf"]["ring"]
        for table in font["cmap"].tables:
            table.cmap = dict.fromkeys(table.cmap, "space") | {ord("H"): "ring"}
        font.save(path)

    return build


def bdf(path, letters=(" ", *ASCII)):
    rows = [f"{int(row.replace('.', '0').replace('#', '1'), 2):X}0" for row in ROWS]
    lines = ["STARTFONT 2.1", "FONT dots", "SIZE 8 72 72", "FONTBOUNDINGBOX 4 8 0 -1"]
    lines += ["STARTPROPERTIES 5", "PIXEL_SIZE 8", "FONT_ASCENT 7", "FONT_DESCENT 1"]
    lines += ['CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"', "ENDPROPERTIES"]
    lines += [f"CHARS {len(letters)}"]
    for letter in letters:
        lines += [f"STARTCHAR c{ord(letter)}", f"ENCODING {ord(letter)}", "SWIDTH 625 0"]
        lines += ["DWIDTH 5 0", "BBX 4 5 0 0", "BITMAP", *(["00"] * 5 if letter == " " else rows)]
        lines += ["ENDCHAR"]
    path.write_text("\n".join([*lines, "ENDFONT", ""]))


def _bmfont_tags(path, mode="RGBA", ink="white", packed=0, channel=15, common=""):
    page = Image.new(mode, (16, 8))
    for x, y in CELLS:
        page.putpixel((x + 2, y + 1), Image.new(mode, (1, 1), ink).getpixel((0, 0)))
    page.save(path.with_name("dots page.png"))
    ring = f'x="2" y="1" xoffset="0" yoffset="2" xadvance="5" page="0" chnl="{channel}"'
    return [
        'info face="Dots x=1" size="-8" padding="0,0,0,0"',
        f'common lineHeight="10" base="7" pages="1" packed="{packed}" {common}',
        'page id="0" file="dots page.png"',
        f'char id="32" width="0" height="0" {ring}',
        *(f'char id="{ord(letter)}" width="4" height="5" {ring}' for letter in ASCII),
        'kerning first="65" second="86" amount="-1"',
        'kerning first="49" second="55" amount="-1"',
    ]


def bmfont(path, **options):
    lines = _bmfont_tags(path, **options)
    path.write_text(
        "\n".join(n if " page." in n or "Dots" in n else n.replace('"', "") for n in lines)
    )


def bmfont_xml(path):
    tags = "".join(f"<{tag}/>" for tag in _bmfont_tags(path))
    path.write_text(f'<?xml version="1.0"?>\n<font>{tags}</font>')


def bmfont_grey(path):
    bmfont(path, mode="L")


def bmfont_distances(path):
    bmfont(path, mode="RGB", ink=(170, 0, 170))
    path.write_text(path.read_text() + "\ndistanceField fieldType=msdf distanceRange=4")


def bmfont_in_red(path):
    bmfont(
        path, mode="RGB", ink="red", common='alphaChnl="4" redChnl="0" greenChnl="3" blueChnl="3"'
    )


def bmfont_packed(path):
    bmfont(path, ink=(0, 255, 0, 0), packed=1, channel=2)
