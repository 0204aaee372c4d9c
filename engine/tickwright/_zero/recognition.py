"""Telling a Pygame Zero program from other files, without running it."""

import ast

SCENE_NAME = "PygameZero"
"""What a replay or a game folder calls the scene that stands for such a file."""
HOOKS = {
    "draw": (),
    "update": ("dt",),
    "on_key_down": ("key", "mod", "unicode"),
    "on_key_up": ("key", "mod"),
    "on_mouse_down": ("pos", "button"),
    "on_mouse_up": ("pos", "button"),
    "on_mouse_move": ("pos", "rel", "buttons"),
    "on_music_end": (),
}
"""Each with the parameters that it may take."""
BUILT_INS = (
    *("Actor", "Rect", "ZRect", "screen", "images", "sounds", "music", "tone", "keyboard"),
    *("keys", "keymods", "mouse", "clock", "animate", "storage"),
)
_SETTINGS = {"WIDTH", "HEIGHT", "TITLE"}
_OWN_LOOP = {"run", "set_mode", "mainloop", "Screen"}


def imported_packages(tree: ast.Module) -> set[str]:
    names = [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    names += [a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names]
    return {name.partition(".")[0] for name in names}


def is_zero_program(tree: ast.Module) -> bool:
    """Where the signs are few, a file that could get a Scene from another file is left alone."""
    packages = imported_packages(tree)
    is_declared = bool(packages & {"pgzrun", "pgzero"})
    if "tickwright" in packages and not is_declared:
        return False
    read, bound, called, has_subclass = set(), set(), set(), False
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                bound.add(name)
            case ast.alias(name, other):
                bound.add(other or name)
            case ast.ClassDef(name, bases):
                bound.add(name)
                has_subclass |= any(ast.unparse(base) not in BUILT_INS for base in bases)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                called.add(name)
    has_scene = "Scene" in read and ("tickwright" in packages or "Scene" not in bound)
    if is_declared or has_scene:
        return is_declared and not (has_scene and "tickwright" in packages)
    has_hook = any(isinstance(node, ast.FunctionDef) and node.name in HOOKS for node in tree.body)
    has_built_in = any(name in read and name not in bound for name in BUILT_INS)
    if has_built_in and has_hook:
        return True
    if (has_subclass or called & _OWN_LOOP) and packages:
        return False
    return has_built_in or has_hook or bool(bound & _SETTINGS and not packages)
