"""Compiles the engine's C files. Each only speeds up a Python twin, so a failure is no error."""

import os
import shutil
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension


class Speedups(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        engine = Path(self.root, "engine")
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # One that no longer compiles must not be left as it was.
            for source in engine.rglob("*.c"):
                source.with_suffix(EXTENSION_SUFFIXES[0]).unlink(missing_ok=True)
        for name, built in _compiled(engine, Path(self._scratch.name)).items():
            if version == "editable":
                shutil.copy(built, engine / name)
            else:
                build_data["force_include"][str(built)] = name
                build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _compiled(engine: Path, scratch: Path) -> dict[str, Path]:
    """The modules that could be built, by their paths in a wheel."""
    # A fused multiply and add would round otherwise than NumPy does. MSVC makes none unasked.
    options: Any = {"extra_compile_args": [] if os.name == "nt" else ["-ffp-contract=off"]}
    modules = [
        Extension(
            ".".join(c.relative_to(engine).with_suffix("").parts),
            [str(c)],
            optional=True,
            **options,
        )
        for c in sorted(engine.rglob("*.c"))
    ]
    command: Any = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib, command.build_temp = str(out := scratch / "lib"), str(scratch / "temp")
    command.ensure_finalized()
    command.run()
    return {file.relative_to(out).as_posix(): file for file in out.rglob("*") if file.is_file()}
