"""New properties on classes whose instances games already hang their own attributes on."""

from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


class _Default:
    """With no `__set__`, an instance's own attribute of that name comes first."""

    def __init__(self, computed: property) -> None:
        self._computed, self.__doc__ = computed, computed.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self._computed.__get__(instance, owner)


def assignable(*names: str) -> Callable[[Class], Class]:
    """Assigning to one of these properties hides it on that instance, and is no error."""

    def decorate(kind: Class) -> Class:
        for name in names:
            setattr(kind, name, _Default(vars(kind)[name]))
        return kind

    return decorate
