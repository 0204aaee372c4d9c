"""Making the draw calls cheap to call, since a game makes thousands in each tick."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import TypeVar, cast

from .._base.speedups import compiled

F = TypeVar("F", bound=Callable[..., None])
_speedups = compiled("_sim.draw_speedups")
HAS_SPEEDUPS = _speedups is not None
FUNCTION_TYPES = (FunctionType, _speedups.QuickMethod) if _speedups else (FunctionType,)


def with_speedup(method: F) -> F:
    """Its usual cases are recorded by `draw_speedups.c`, where that is built."""
    if not _speedups:
        return method
    code = method.__code__
    names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
    defaults = *(method.__defaults__ or ()), *(method.__kwdefaults__ or {}).values()
    signature = " ".join((method.__name__, *names))
    return cast(F, _speedups.QuickMethod(method, signature, names, defaults, code.co_argcount - 1))


def with_quick_defaults(method: F) -> F:
    """CPython looks each keyword-only default up in a dict, which is a quarter of a plain draw."""
    code, named = method.__code__, method.__kwdefaults__ or {}
    method.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    method.__code__ = code.replace(co_argcount=code.co_argcount + len(named), co_kwonlyargcount=0)
    method.__defaults__ = *(method.__defaults__ or ()), *named.values()
    method.__kwdefaults__ = None
    return method
