"""Stand-ins for the modules through which chance, the time or a file would get past the engine."""

from __future__ import annotations

import datetime
import os
import random
import sys
import time
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from .clock import Time
from .modules import module_of, overlay
from .storage import Disk

EPOCH = 1_735_732_800
"""Every run begins at noon on 1 January 2025, UTC."""


def random_module(generator: random.Random) -> ModuleType:
    def seed(a: Any = None, version: int = 2) -> None:
        if a is not None:
            generator.seed(a, version)

    class Random(random.Random):
        def seed(self, a: Any = None, version: int = 2) -> None:
            super().seed(generator.getrandbits(64) if a is None else a, version)

    methods = {name: getattr(generator, name) for name in random.__all__ if name.islower()}
    return overlay(random, **methods | {"seed": seed}, Random=Random, SystemRandom=Random)


def numpy_module(generator: random.Random) -> ModuleType:
    import numpy

    def seeded(seed: Any) -> Any:
        return generator.getrandbits(32) if seed is None else seed

    state = numpy.random.RandomState(seeded(None))
    members = {name: getattr(state, name) for name in numpy.random.__all__ if hasattr(state, name)}
    members["seed"] = lambda seed=None: state.seed(seeded(seed))
    members["default_rng"] = lambda seed=None: numpy.random.default_rng(seeded(seed))
    return overlay(numpy, random=overlay(numpy.random, **members))


def time_module(clock: Time) -> ModuleType:
    def now() -> float:
        return EPOCH + clock.read()

    def gmtime(seconds: float | None = None) -> time.struct_time:
        return time.gmtime(now() if seconds is None else seconds)

    readers = {
        "time": now,
        **dict.fromkeys(("monotonic", "perf_counter", "process_time"), clock.read),
    }
    return overlay(
        time,
        **readers,
        **{f"{name}_ns": lambda read=read: round(read() * 1e9) for name, read in readers.items()},
        sleep=clock.sleep,
        gmtime=gmtime,
        localtime=gmtime,
        ctime=lambda seconds=None: time.asctime(gmtime(seconds)),
        asctime=lambda moment=None: time.asctime(moment or gmtime()),
        strftime=lambda form, moment=None: time.strftime(form, moment or gmtime()),
    )


def datetime_module(clock: Time) -> ModuleType:
    class DateTime(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            moment = cls.fromtimestamp(EPOCH + clock.read(), tz or datetime.UTC)
            return moment if tz else moment.replace(tzinfo=None)

        today = utcnow = now

    class Date(datetime.date):
        @classmethod
        def today(cls) -> Any:
            return cls.fromordinal(DateTime.now().toordinal())

    return overlay(datetime, datetime=DateTime, date=Date)


def sys_module(path: list[str], program: Path) -> ModuleType:
    """Nothing is copied, so that it follows a change of `sys.stdout`."""
    public = [name for name in vars(sys) if not name.startswith("_")]
    return module_of(
        "sys", path=path, argv=[str(program)], __all__=public, __getattr__=partial(getattr, sys)
    )


def os_module(disk: Disk) -> ModuleType:
    def leave(status: int) -> None:
        raise SystemExit(status)

    return overlay(os, path=overlay(os.path, exists=disk.exists, isfile=disk.isfile), _exit=leave)
