"""Methods that can be called with no object."""

from collections.abc import Callable
from functools import wraps
from types import MethodType
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class also_on_class(Generic[T]):
    """Called on the class with no object, the method gets a blank one, which has its constants."""

    def __init__(self, method: Callable[..., T]) -> None:
        self._method = method

    def __get__(self, instance: object, owner: type) -> Callable[..., T]:
        if instance is not None:
            return MethodType(self._method, instance)

        @wraps(self._method)
        def on_class(*args: Any, **keywords: Any) -> T:
            has_object = "self" in keywords or (args and isinstance(args[0], owner))
            blank = () if has_object else (object.__new__(owner),)
            return self._method(*blank, *args, **keywords)

        return on_class
