"""Catching a hook that the engine would never call, or could not."""

import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType


def place_of(code: CodeType) -> str:
    return f"{code.co_filename}, line {code.co_firstlineno}"


def async_hook_error(owner: object, hook: str) -> TypeError:
    name = f"{type(owner).__name__}.{hook}"
    code = getattr(getattr(owner, hook), "__code__", None)
    where = f" ({place_of(code)})" if code else ""
    return TypeError(
        f"{name}{where} can't be async or a generator. Write `def {hook}(self, engine)`, put the "
        "waiting in an `async def` of its own, and start that with engine.spawn(...)."
    )


def check_hooks(owner: object, *hooks: str) -> None:
    """Raise if one of the owner's hooks is misspelt, missing, async or can't take the engine."""
    kind = type(owner)
    for hook in hooks:
        if problem := misspelt_hook(kind, hook):
            raise TypeError(problem)
        method = getattr(owner, hook, None)
        if not callable(method):
            raise TypeError(f"{kind.__name__} has no method `{hook}(self, engine)`: {owner!r}")
        if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
            raise async_hook_error(owner, hook)
        if inspect.ismethod(method) and not _takes_engine(method.__func__):
            raise TypeError(
                f"{kind.__name__}.{hook} ({place_of(method.__code__)}) must be "
                f"`def {hook}(self, engine)`."
            )


def not_a_scene(kind: type) -> str:
    name = kind.__name__
    return f"{name} is not a scene. Write `class {name}(Scene):`."


def misspelt_hook(kind: type, hook: str) -> str | None:
    """Describe a method that is a slip away from the hook, and that its class never calls."""
    for ancestor in kind.__mro__:
        members = vars(ancestor)
        if hook in members:
            return None
        for name, member in members.items():
            if isinstance(member, FunctionType) and is_typo(name, hook) and not _used(name, kind):
                return (
                    f"{ancestor.__name__}.{name} ({place_of(member.__code__)}) would never be "
                    f"called. Did you mean {hook!r}?"
                )
    return None


def is_typo(name: str, right: str) -> bool:
    """Whether the names differ by letter case, or by one letter added, lost, changed or swapped."""
    if name == right or name.startswith("_"):
        return False
    typed = name.lower().removeprefix("on_")
    while typed and right and typed[0] == right[0]:
        typed, right = typed[1:], right[1:]
    return (
        typed[1:] in (right, right[1:])
        or typed == right[1:]
        or (typed[1::-1] == right[:2] and typed[2:] == right[2:])
    )


def _takes_engine(function: object) -> bool:
    if not isinstance(function, FunctionType):
        return True
    code = function.__code__
    required = code.co_argcount - len(function.__defaults__ or ())
    return required <= 2 and (code.co_argcount >= 2 or bool(code.co_flags & inspect.CO_VARARGS))


def _used(name: str, kind: type) -> bool:
    """Whether the class, or anything else in its module, mentions the name."""
    functions = [f for k in kind.__mro__ for f in vars(k).values() if isinstance(f, FunctionType)]
    neighbours = next(f for f in functions if f.__name__ == name or f is getattr(kind, name))
    for value in list(neighbours.__globals__.values()):
        members = vars(value).values() if isinstance(value, type) else [value]
        functions += [f for f in members if isinstance(f, FunctionType)]
    return any(name in code.co_names for f in functions for code in _nested(f.__code__))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
