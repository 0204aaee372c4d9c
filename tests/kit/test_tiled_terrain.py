"""What newer Tiled writes, and maps as terrain, grids and props."""

import json
import pickle

import pygame
import pytest

from helpers import game_of, inked, pixels, rgb, write
from tickwright._kit.tiled.cells import Span
from tickwright._kit.tiled.document import Document
from tickwright._kit.tiled.tilemap import open_for_viewing
from tickwright._render.software.cache import SpriteCache
from tickwright._render.software.surfaces import clear_surface
from tickwright._render.software.tiles.picture import whole_picture
from tickwright._render.software.tiles.stamps import Stamper
from tickwright.collide import move_and_slide
from tickwright.paths import Grid
from tickwright.physics import Space
from tickwright.tiled import MapError, TileMap

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILESET = """<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="5">
<image source="../art/t.png"/>
<tile id="1"><objectgroup><object x="0.09" y="16"><polygon points="0,0 15.8,-16 15.8,0"/></object>
</objectgroup></tile>
<tile id="2"><properties><property name="cost" type="int" value="9"/></properties>
<objectgroup><object y="8" width="16" height="8"/></objectgroup></tile></tileset>"""


def tiles(*gids, name="ground", extra=""):
    data = ",".join(map(str, [*gids, *[0] * (12 - len(gids))]))
    start = f'<layer name="{name}" width="4" height="3" {extra}>'
    return f'{start}<data encoding="csv">{data}</data></layer>'


def objects(*inside):
    return f'<objectgroup name="things">{"".join(inside)}</objectgroup>'


@pytest.fixture
def save(tmp_path):
    """Tile 1 is red with a blue top left quarter, 2 is green and a slope, 3 is grey and a slab."""
    sheet = pygame.Surface((48, 16))
    for color, area in (RED, (0, 0, 16, 16)), (BLUE, (0, 0, 8, 8)), (GREEN, (16, 0, 16, 16)):
        sheet.fill(color, area)
    sheet.fill((100, 100, 100), (32, 0, 16, 16))
    (tmp_path / "art").mkdir()
    pygame.image.save(sheet, tmp_path / "art/t.png")

    def save(body, extra="", tileset=TILESET):
        size = 'width="4" height="3" tilewidth="16" tileheight="16"'
        return write(tmp_path / "maps/m.tmx", f"<map {size} {extra}>{tileset}{body}</map>")

    return save


def play(path, draw=TileMap.draw):
    def start(engine):
        engine.scene.level = TileMap.load(engine, path)

    game = game_of(lambda engine: draw(engine.scene.level, engine), start, size=(80, 64))
    game.step()
    return game, game.scene.level


def as_json(path, **values):
    size = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16}
    return write(path.with_suffix(".tmj"), json.dumps(size | values))


def test_lists_within_lists_and_classes(save):
    path = save("""<properties><property name="p" type="list"><item type="int" value="3"/>
        <item type="list"><item type="color" value="#ff0000"/></item><item type="list"/>
        <item type="class"><properties><property name="m" type="list"><item value="key"/>
        </property></properties></item></property></properties>""")
    items = [
        {"type": "int", "value": 3.0},
        {"type": "list", "value": [{"type": "color", "value": "#ff0000"}]},
        {"type": "list", "value": []},
        {"type": "class", "value": {"m": [{"type": "string", "value": "key"}]}},
    ]
    for file in path, as_json(path, properties=[{"name": "p", "type": "list", "value": items}]):
        assert play(file)[1].properties == {"p": [3, [(*RED, 255)], [], {"m": ["key"]}]}


def test_an_object_s_opacity_and_a_capsule(save):
    body = objects(
        '<object gid="2" y="16" opacity="0.25"/>',
        '<object x="20" y="20" width="40" height="10"><capsule/></object>',
    )
    game, level = play(save(body))
    faint, capsule = level.objects()
    assert (faint.opacity, capsule.shape, capsule.box) == (0.25, "capsule", (20, 20, 40, 10))
    assert rgb(game.screenshot(), 8, 8)[1] == pytest.approx(64, abs=2)
    shapes = level.layer("things").shapes
    falls = [move_and_slide((x, 17, 1, 1), 0, 99, shapes, max_slope=89) for x in (20, 26)]
    assert [(round(s.box.bottom), s.floor) for s in falls] == [(22, capsule), (20, capsule)]


@pytest.mark.parametrize(
    ("skew", "box", "corner"),
    [((4, 0), (0, 0, 76, 48), (24, 16)), ((-4, 3), (-12, 0, 76, 60), (8, 19))],
)
def test_an_oblique_map(save, skew, box, corner):
    body = tiles(0, 0, 0, 0, 0, 2) + objects('<object x="16" y="16" width="16" height="16"/>')
    game, level = play(save(body, 'orientation="oblique" skewx="{}" skewy="{}"'.format(*skew)))
    assert level.box == box
    green = pygame.mask.from_threshold(game.screenshot(), GREEN, (1, 1, 1, 255))
    assert green.get_bounding_rects() == [(*corner, 16, 16)]
    assert level.objects()[0].box == level.cell_box(1, 1)
    for cell in (0, 0), (3, 1), (-3, 5):
        assert level.cell_at(*level.cell_box(*cell).center) == cell


@pytest.mark.parametrize(
    ("mode", "color"),
    [
        ("add", (255, 100, 100)),
        ("multiply", (100, 0, 0)),
        ("screen", (255, 100, 100)),
        ("overlay", RED),
        ("darken", (100, 0, 0)),
        ("lighten", (255, 100, 100)),
        ("color-dodge", RED),
        ("color-burn", RED),
        ("hard-light", (200, 0, 0)),
        ("soft-light", RED),
        ("difference", (155, 100, 100)),
        ("exclusion", (155, 100, 100)),
    ],
)
def test_blend_modes(save, mode, color):
    stack = open_for_viewing(save(tiles(1) + tiles(3, 3, extra=f'mode="{mode}"')))[1]
    chunk, stamper = clear_surface(64, 48), Stamper(stack.document, SpriteCache(), {})
    for snapshot in stack.snapshots:
        stamper.paint(chunk, snapshot, Span(0, 0, 64, 48))
    for picture in whole_picture(stack), chunk:
        assert [rgb(picture, x, 12) for x in (12, 20)] == [color, (100, 100, 100)]


@pytest.mark.parametrize(
    ("body", "extra"),
    [
        (tiles(1, 5), ""),
        (tiles(1, 900) + objects('<object gid="901"/>'), 'tiledversion="1.12.2"'),
        (tiles(1), 'renderorder="" backgroundcolor="nonsense" infinite="0"'),
        (tiles(1, extra='visible="2" tintcolor="#fff" mode="new" offsetx=""'), 'renderorder="x"'),
        (tiles(1) + '<layer width="4" height="3"/><layer width="4" height="3"><data/></layer>', ""),
        ('<layer width="4" height="3"><data><tile gid="1"/></data></layer>', ""),
        (tiles(1) + objects('<object x="nan" width="nan"/>'), ""),
    ],
    ids=range(7),
)
def test_what_tiled_opens(save, body, extra):
    picture = play(save(body, extra))[0].screenshot()
    assert [rgb(picture, x, 12) for x in (12, 20)] == [RED, BLACK]


def test_the_viewer_tells_of_a_removed_tile(save):
    [problem] = open_for_viewing(save(tiles(1, 5)))[2]
    assert "gid 5 at column 1, row 0 is in no tileset. It is left out." in problem


def test_a_map_saved_as_javascript(save):
    path = as_json(save(""), properties={"a": 1})
    start = "(function(name,data){\n if(typeof onTileMapLoaded === 'undefined') {}\n})(\"m\",\n"
    assert play(write(path.with_suffix(".js"), f"{start}{path.read_text()});"))[1].properties == {
        "a": 1
    }


def test_paths_hold_every_file_that_is_named(save, tmp_path):
    song, note = write(tmp_path / "a.ogg", ""), write(tmp_path / "maps/n.txt", "")
    template = write(tmp_path / "maps/s.tx", '<template><object width="3" height="3"/></template>')
    body = """<properties><property name="a" type="file" value="../a.ogg"/>
        <property name="b" type="list"><item type="file" value="n.txt"/><item type="file" value="no"/>
        </property></properties>"""
    path = save(body, tileset=TILESET.replace("<object y", '<object template="s.tx" y'))
    assert set(Document(path).paths) == {path, tmp_path / "art/t.png", song, note, template}


@pytest.mark.parametrize(
    ("flips", "points"),
    [
        (0, {(0, 16), (16, 0), (16, 16)}),
        (FLIP_X, {(16, 16), (0, 0), (0, 16)}),
        (FLIP_Y, {(0, 0), (16, 16), (16, 0)}),
        (FLIP_DIAGONAL | FLIP_X, {(0, 0), (0, 16), (16, 16)}),
    ],
)
def test_a_tile_s_shapes_are_flipped_with_it(save, flips, points):
    shapes = play(save(tiles(2 | flips, 3, 1)))[1].layer("ground").shapes
    assert list(map(set, shapes.polygons_in((0, 0, 99, 99)))) == [points]
    assert shapes.boxes_in((0, 0, 99, 99)) == [(16, 8, 16, 8), (32, 0, 16, 16)]


def test_walking_up_a_slope_of_tiles_that_is_then_edited(save):
    level = play(save(tiles(0, 0, 2, 1, 0, 2, 1, 1, 1, 1, 1, 1, extra='offsety="100"')))[1]
    ground = level.layer("ground")
    slide = move_and_slide((0, 124, 8, 8), 20, 1, ground.shapes)
    assert (slide.box, slide.floor) == (pytest.approx((20, 112, 8, 8)), ground.shapes)
    assert move_and_slide(slide.box, 30, 1, [ground.shapes]).box == pytest.approx((50, 92, 8, 8))
    for solids, bottom in (ground, 100), (ground.shapes, 108):
        ground.set_tile(3, 0, level.tile(0))
        assert move_and_slide((50, 92, 8, 8), 0, 9, solids).box.bottom == 100
        ground.set_tile(3, 0, level.tile(2))
        assert move_and_slide((50, 92, 8, 8), 0, 9, solids).box.bottom == bottom


@pytest.mark.parametrize("kind", [lambda layer: layer, lambda layer: layer.shapes, Grid.of])
def test_a_fall_at_any_speed_and_a_box_far_away(save, kind):
    solids = kind(play(save(tiles(1)))[1].layer("ground"))
    assert move_and_slide((0, -50, 8, 8), 0, 1e200, solids).box.bottom == 0
    assert not move_and_slide((float("inf"), -50, 8, 8), 0, 99, solids).on_floor


def test_the_shapes_of_an_isometric_map(save):
    grid = '<grid orientation="isometric" width="16" height="8"/><image'
    level = play(save(tiles(1, 3), 'orientation="isometric"', TILESET.replace("<image", grid)))[1]
    found = level.layer("ground").shapes.polygons_in(level.box)
    assert set(found[0]) == {(24, 0), (32, 8), (24, 16), (16, 8)}
    assert set(found[1]) == {(24, 20), (40, 28), (32, 32), (16, 24)}


def test_a_damaged_shape_troubles_only_the_game_that_uses_it(save):
    level = play(save(tiles(3), tileset=TILESET.replace('y="8"', 'y="low"')))[1]
    with pytest.raises(MapError, match="tile 2, object: Its y must be a number"):
        level.layer("ground").shapes.boxes_in((0, 0, 1, 1))


def test_a_grid_follows_its_layers(save):
    level = play(save(tiles(0, 0, 0, 0, 0, 1, 1) + tiles(0, 3, name="mud")))[1]
    walls = level.layer("ground")
    grid = Grid.of(walls, costs=level.layer("mud"))
    assert (1, 2) in grid.find_path((0, 1), (3, 1))
    grid.set_blocked((1, 2))
    walls.set_tile(0, 2, level.tile(0))
    assert grid.flow_field((3, 1)).distance((0, 1)) == 13
    for column in 1, 2:
        walls.set_tile(column, 1, None)
    assert grid.flow_field((3, 1)).distance((0, 1)) == 3
    assert grid.center_of((1, 1)) == level.cell_box(1, 1).center


def test_a_grid_of_an_infinite_map(save):
    chunk = '<chunk x="-2" y="-1" width="2" height="1">1,0</chunk>'
    level = play(
        save(f'<layer name="g"><data encoding="csv">{chunk}</data></layer>', 'infinite="1"')
    )[1]
    grid = Grid.of(level.layer("g"))
    assert len(grid.find_path((-3, -1), (-1, -1))) == 5
    assert grid.boxes_in(level.box) == level.layer("g").boxes_in(level.box)


def test_a_layer_as_static_shapes(save):
    space = Space()
    game, level = play(save(tiles(0, 0, 0, 2, *[1] * 8)), lambda _, engine: space.update(engine))
    ground = level.layer("ground")
    space.add_static(ground.shapes)
    assert len(space.pymunk.shapes) == 2
    ball = space.add_circle((24, 0), 4)
    game.step(30)
    assert (round(ball.position.y), space.touching(ball, ground.shapes)) == (12, True)
    ground.set_tile(1, 1, None)
    game.step(30)
    assert round(ball.position.y) == 28


@pytest.mark.parametrize("trans", ["", 'trans="0000ff"'])
def test_a_tile_s_image_can_be_drawn(save, trans):
    def draw(level, engine):
        engine.draw(level.tile(0).image, 8, 8)

    game, _ = play(save("", tileset=TILESET.replace("<image", f"<image {trans}")), draw)
    colors = [rgb(game.screenshot(), x, 2) for x in (2, 12, 18)]
    assert colors == [BLACK if trans else BLUE, RED, BLACK]


def test_a_tile_s_image_is_named_from_the_game_s_folder(save, tmp_path):
    assert Document(save(""), tmp_path).tilesets.tile(2).image == "art/t.png#16,0,16,16"


@pytest.mark.parametrize("flips", range(8))
def test_sorted_props_look_as_the_map_draws_them(save, flips):
    gid = flips << 29 | 1
    thing = f'<object gid="{gid}" x="40" y="10" width="32" height="32" rotation="90"/>'
    path = save(tiles(gid, extra='offsetx="3"') + objects(thing))
    spots = [(x, y) for x in (6, 15, 44, 66) for y in (3, 13, 36)]
    plain, props = (
        play(path, draw)[0].screenshot() for draw in (TileMap.draw, TileMap.draw_sorted)
    )
    assert [rgb(props, *at) for at in spots] == [rgb(plain, *at) for at in spots]


@pytest.mark.parametrize(("foot", "color"), [(31, GREEN), (33, BLUE)])
def test_an_entity_passes_behind_and_before_a_prop(save, foot, color):
    def draw(level, engine):
        engine.draw_rect((0, 0, 80, 64), BLUE, depth=foot)
        level.draw_sorted(engine, "things", "ground", area=(0, 0, 40, 40))

    body = tiles(0, 0, 0, 0, 0, 2, 0, 2) + objects(
        '<object gid="2" y="32"/><object gid="2" x="60"/>'
    )
    game, _ = play(save(body), draw)
    assert [rgb(game.screenshot(), x, 24) for x in (8, 24)] == [color, color]
    assert len(game.frame.images) == 2


def test_sorted_text_is_where_the_map_draws_it(save):
    text = '<text color="#ffffff" halign="right" valign="center" wrap="1">Hi</text>'
    path = save(objects(f'<object x="10" y="10" width="50" height="40">{text}</object>'))
    plain, props = (play(path, draw)[0] for draw in (TileMap.draw, TileMap.draw_sorted))
    assert props.frame.texts == ["Hi"]
    assert inked(props.screenshot()) == pytest.approx(inked(plain.screenshot()), abs=1)


def test_a_moved_object_is_drawn_there_in_its_new_order_and_carries_a_rider(save):
    game, level = play(save(objects('<object gid="2" y="16"/><object gid="3" x="30" y="40"/>')))
    (lift, _), first, shapes = level.objects(), game.frame, level.layer("things").shapes
    slide = move_and_slide((12, -9, 2, 2), 0, 99, shapes)
    lift.move_to(30, 44)
    game.step()
    assert (lift.x, lift.y, lift.box, lift.points[0]) == (30, 44, (30, 28, 16, 16), (30, 28))
    assert [rgb(game.screenshot(), *at) for at in ((8, 8), (38, 30))] == [BLACK, GREEN]
    assert pickle.loads(pickle.dumps(game.frame)) == game.frame != first
    moved = move_and_slide(slide.box, 0, 0, [lift], previous=slide)
    assert moved.box[:2] == pytest.approx((slide.box.x + 30, slide.box.y + 28))
    assert shapes.polygons_in((0, 0, 20, 20)) == []
    before = pixels(game.screenshot())
    lift.move_to(0, 16)
    game.step()
    assert game.frame == first
    assert pixels(game.screenshot()) != before


def test_an_object_follows_a_body(save):
    space = Space()
    path = save(tiles(*[0] * 8, 1, 1) + objects('<object gid="2" y="16"/>'))
    game, level = play(path, lambda level, engine: (space.update(engine), level.draw(engine)))
    space.add_static(level.layer("ground"))
    space.add_box(level.objects()[0], turns=False)
    game.step(30)
    assert [rgb(game.screenshot(), 8, y) for y in (8, 24)] == [BLACK, GREEN]
