"""A run's own modules: the program, the files beside it, and stand-ins for some of Python's."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from .._base.compiling import game_compiler
from .errors import here
from .recognition import imported_packages

CONVERTER = "__converter__"
"""The built-in that `x.convert` and `x.convert_alpha` are looked up through."""
Makers = Mapping[str, Callable[[], Any]]


class Compiled(NamedTuple):
    code: CodeType
    packages: set[str]
    names_used: set[str]
    keys_mentioned: set[str]
    lines: dict[str, int]
    """Where each global is first assigned."""


class _Conversions(ast.NodeTransformer):
    """pygame converts a surface only for a window, and a type of its can't be changed."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(value, "convert" | "convert_alpha" as method)):
                lookup = ast.Call(
                    ast.Name(CONVERTER, ast.Load()), [value, ast.Constant(method)], []
                )
                node.func = ast.copy_location(lookup, node.func)
        return node


@lru_cache(maxsize=64)
def compiled(source: str, file: str, compiler: Callable[[ast.Module, str], CodeType]) -> Compiled:
    tree = compile(source, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    used, keys, lines = set(), set(), dict[str, int]()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()):
                used.add(name)
            case ast.Name(name):
                lines.setdefault(name, node.lineno)
            case ast.Attribute(ast.Name("keys" | "keyboard") | ast.Attribute(_, "keys"), name):
                keys.add(name)
            case ast.Attribute(_, name) if name.startswith("K_"):
                keys.add(name)
    packages = imported_packages(tree)
    tree = ast.fix_missing_locations(_Conversions().visit(tree))
    return Compiled(compiler(tree, file), packages, used, keys, lines)


def module_of(name: str, /, **members: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def overlay(real: ModuleType, /, **members: Any) -> ModuleType:
    """A copy of the module with some members replaced. The real one is left as it is."""
    fallback = {"__getattr__": lambda name: getattr(real, name)}  # For submodules that come later.
    return module_of(real.__name__, **vars(real) | fallback | members)


class Modules:
    def __init__(self, folder: Path, read: Callable[[Path], str]) -> None:
        self._folder, self._read = folder, read
        self.builtins: dict[str, Any] = {**vars(builtins), "__import__": self._import}
        self.makers: Makers = {}
        """What makes the stand-in for each package that has one."""
        self.on_compiled: Callable[[Compiled], None] = lambda compiled: None
        self.path = [str(folder), *sys.path]
        """The program's `sys.path`. Modules in the folders that it adds are its own too."""
        self._usual_path = set(sys.path) - {str(folder)}
        self._stand_ins: dict[str, Any] = {}
        self._own: dict[str, ModuleType] = {}
        self._outside: set[str] = set(sys.builtin_module_names)
        self._displaced: dict[str, ModuleType | None] | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Inside this, the process looks as it would if it had been started on the program."""
        self._displaced = {}
        try:
            for name in self._own:
                self._list(name)
            with chdir(self._folder):
                yield
        finally:
            for name, module in self._displaced.items():
                if module is None:
                    sys.modules.pop(name, None)
                else:
                    sys.modules[name] = module
            self._displaced = None

    def new(self, name: str, file: Path, *aliases: str) -> ModuleType:
        package = name if file.name == "__init__.py" else name.rpartition(".")[0]
        module = module_of(
            name, __file__=str(file), __package__=package, __builtins__=self.builtins
        )
        for each in (name, *aliases):
            self._own[each] = module
            self._list(each)
        return module

    def compile(self, file: Path) -> Compiled:
        self.on_compiled(result := compiled(self._read(file), str(file), game_compiler.get()))
        return result

    def _list(self, name: str) -> None:
        """dataclasses and pickle look a class's module up in sys.modules."""
        is_free = name.partition(".")[0] not in sys.stdlib_module_names or name == "__main__"
        if self._displaced is not None and is_free and name not in self.makers:
            self._displaced.setdefault(name, sys.modules.get(name))
            sys.modules[name] = self._own[name]

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level:
            name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        top = name.partition(".")[0]
        if top in self.makers:
            return self._stand_in(name, fromlist or ())
        if top in self._outside or not (top in self._own or self._file_of(top)):
            module = builtins.__import__(name, None, None, fromlist or ())
            self._outside.add(top)
            return module
        module = self._local(name)
        for member in fromlist or ():
            if not hasattr(module, member) and self._file_of(f"{name}.{member}"):
                self._local(f"{name}.{member}")
        return module if fromlist else self._own[top]

    def _stand_in(self, name: str, fromlist: Sequence[str]) -> Any:
        top, *parts = name.split(".")
        if top not in ("pgzero", "pgzrun"):
            builtins.__import__(name, None, None, fromlist)
        if top not in self._stand_ins:
            self._stand_ins[top] = self.makers[top]()
        module = self._stand_ins[top]
        for part in parts:
            if not hasattr(module, part):
                raise ModuleNotFoundError(f"{here()}: Tickwright has no module {name}.", name=name)
            module = getattr(module, part)
        return module if fromlist else self._stand_ins[top]

    def _file_of(self, name: str) -> Path | None:
        """A folder of modules needs no __init__.py, so the one that is given may not be there."""
        for entry in self.path:
            if entry in self._usual_path:
                continue
            stem = Path(self._folder, entry, *name.split("."))
            file, package = stem.with_name(f"{stem.name}.py"), stem / "__init__.py"
            if package.is_file():
                return package
            if file.is_file() and file.name in os.listdir(file.parent):
                return file
            if name not in sys.stdlib_module_names and any(stem.glob("**/*.py")):
                return package
        return None

    def _local(self, name: str) -> ModuleType:
        parent, _, last = name.rpartition(".")
        package = self._local(parent) if parent else None
        if name in self._own:
            return self._own[name]
        if (file := self._file_of(name)) is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.new(name, file)
        try:
            if file.is_file():
                exec(self.compile(file).code, vars(module))
        except BaseException:
            del self._own[name]
            raise
        if package:
            setattr(package, last, module)
        return module
