"""Where a run of the showcase has got to, whatever it looks like. It uses only released names."""

import json


def end_of(game):
    return json.loads(json.dumps([game.tick, *map(_state_of, game.scenes)]))


def _state_of(scene):
    match scene.title:
        case "Crawl - Explore":
            dungeon = scene.adventure.dungeon
            carried = [thing.name for thing in dungeon.inventory]
            return [scene.title, dungeon.position, dungeon.player.health, carried, scene.messages]
        case "Plotter":
            return [scene.title, scene.board.background, scene.board.tokens]
        case "Ouija":
            return [scene.title, scene.model.alphabet.name, "".join(scene.model.characters)]
        case "Wizards":
            show = scene.controller
            cells = [[each.cell_x, each.cell_y] for each in (show.wizard1, show.wizard2)]
            return [scene.title, show.num_of_repeats, show.repeat, show.move, cells]
        case "P05 Winter Carnival":
            return [scene.title, [[round(each.x), round(each.y)] for each in scene.objects]]
        case "Tickwright":
            return scene.title
    return ["a dialog", scene.field.text if hasattr(scene, "field") else None]
