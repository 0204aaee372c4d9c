"""Objects that are made, but never updated or drawn."""

import ast
from collections.abc import Iterator
from typing import Any

from ..entity import Entity
from ..scene import Scene
from .source import Function, around, definition_of, own_functions, parent
from .suspect import Hint, Suspect
from .values import UNKNOWN, member_of, objects_of, peek

_LIST_METHODS = ("append", "extend", "insert", "remove", "clear", "sort")


def objects_not_updated(suspect: Suspect) -> Iterator[Hint]:
    update = suspect.own("update") if suspect.is_scene else None
    if not update or _calls_inherited_update(suspect, Scene):
        return
    waiting = [each for each in objects_of(suspect.thing)[:100] if _needs_updates(suspect, each)]
    for call, values in suspect.calls:
        if getattr(call.func, "attr", "") == "update" and _passes_engine(suspect, call):
            updated = values.of(call.func.value)  # type: ignore[attr-defined]
            is_one = isinstance(call.func.value, ast.Attribute)  # type: ignore[attr-defined]
            waiting = [each for each in waiting if is_one and each is not updated]
    if waiting and not any(_may_update(suspect, use) for use in suspect.code.reads("objects")):
        yield Hint(
            update[0],
            f"{suspect.name}.update takes the place of the one that updates and draws "
            "self.objects. Add the line super().update(engine) to it.",
        )


def _needs_updates(suspect: Suspect, thing: object) -> bool:
    if member_of(type(thing), "update") is not Entity.update:
        return True
    return isinstance(peek(thing, "image_name"), str) and not suspect.is_on_screen(thing)


def _calls_inherited_update(suspect: Suspect, base: type) -> bool:
    """Whether each `update` between its class and the base hands on to the next."""
    for ancestor in suspect.kind.__mro__[: suspect.kind.__mro__.index(base)]:
        for method in own_functions([vars(ancestor).get("update")]):
            node = definition_of(method.__code__)
            if node is None or node.decorator_list:
                continue
            uses = (n for n in ast.walk(parent(node)) if getattr(n, "attr", "") == "update")
            if not any(_is_of_a_class(use, method.__globals__) for use in uses):
                return False
    return True


def _is_of_a_class(use: Any, names: dict[str, Any]) -> bool:
    owner = ast.unparse(use.value)
    last = owner.rpartition(".")[2]
    return owner.startswith("super(") or last[:1].isupper() or isinstance(names.get(owner), type)


def _passes_engine(suspect: Suspect, node: ast.AST) -> bool:
    """Whether a call in there draws, or is given the engine, and so may draw."""
    values = suspect.values(suspect.methods[0])
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            given = [*call.args, *(keyword.value for keyword in call.keywords)]
            if getattr(call.func, "attr", "").startswith(("draw", "fill")) or any(
                values.of(each) is suspect.engine for each in given
            ):
                return True
    return False


def _may_update(suspect: Suspect, use: ast.AST) -> bool:
    """For a mention of a list: false if it is only filled, counted or searched."""
    match holder := parent(use):
        case ast.Attribute(attr=name):
            return name not in _LIST_METHODS
        case ast.Call(ast.Name("len")) | ast.Compare():
            return False
        case ast.For():
            return _passes_engine(suspect, holder)
    return True


def entity_not_drawn(suspect: Suspect) -> Iterator[Hint]:
    entity, update = suspect.thing, suspect.own("update")
    if not (update and isinstance(entity, Entity) and isinstance(peek(entity, "image_name"), str)):
        return
    if suspect.is_on_screen(entity) or _calls_inherited_update(suspect, Entity):
        return
    draws = (c for c, _ in suspect.calls if _passes_engine(suspect, c) and not _is_own(suspect, c))
    if not any(draws) and not suspect.code.reads("image_name"):
        yield Hint(
            update[0],
            f"{suspect.name}.update takes the place of the one that draws its image. "
            "Add the line super().update(engine) to it.",
        )


def _is_own(suspect: Suspect, call: ast.Call) -> bool:
    """A call of another of its methods, whose own calls are looked at in their turn."""
    match call.func:
        case ast.Attribute(ast.Name("self"), name):
            return bool(suspect.own(name))
    return False


def entity_not_listed(suspect: Suspect) -> Iterator[Hint]:
    if not (suspect.is_scene and suspect.methods):
        return
    listed = set(map(id, objects_of(suspect.thing)))
    for name, value in list(vars(suspect.thing).items()):
        is_list = type(value) is list and bool(value)
        entity = value[0] if is_list else value
        if not issubclass(type(entity), Entity) or id(entity) in listed:
            continue
        if peek(entity, "image_name") in (None, UNKNOWN) or suspect.is_on_screen(entity):
            continue
        stores, reads = suspect.code.stores(name), suspect.code.reads(name)
        is_put_aside = all(_may_be_used(suspect, use, is_list) is False for use in reads)
        if stores and is_put_aside and all(_is_made_there(parent(s).value) for s in stores):
            mend = f"self.objects.{'extend' if is_list else 'append'}(self.{name})"
            yield Hint(
                stores[0],
                f"self.{name} is never updated or drawn, since it is not among the scene's "
                f"objects. Once it is made, add it: {mend}.",
            )


def _is_made_there(value: ast.expr) -> bool:
    """Nothing else holds it, and it was given nothing through which to list itself."""
    bare = (n for n in ast.walk(value) if not isinstance(getattr(n, "parent", 0), ast.Attribute))
    if any(getattr(node, "id", "") in ("self", "engine") for node in bare):
        return False
    match value:
        case ast.List(items):
            return all(map(_is_made_there, items))
        case ast.ListComp(item):
            return _is_made_there(item)
        case ast.Call(ast.Name(name)):
            return name[0].isupper()
    return False


def _may_be_used(suspect: Suspect, use: ast.AST, is_list: bool) -> bool:
    holder = parent(use)
    if is_list and isinstance(holder, ast.Attribute) and holder.attr == "append":
        return not all(map(_is_made_there, getattr(parent(holder), "args", [holder])))
    if is_list:
        return _may_update(suspect, use)
    if getattr(getattr(holder, "func", None), "attr", "") == "overlaps":
        return False
    # Its fields may be read to draw it by hand.
    statement: ast.stmt = next(around(use, ast.stmt))
    is_copied = isinstance(statement, ast.Assign | ast.Return) and any(around(use, Function))
    is_read = is_copied and isinstance(getattr(holder, "ctx", None), ast.Load)
    return not isinstance(holder, ast.Attribute) or is_read or _passes_engine(suspect, statement)
