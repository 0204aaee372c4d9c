"""pygame as a program sees it: the window, input, time and sound are the engine's, the rest is real."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Surface

from .audio import Playing, Sound
from .errors import here, unsupported
from .keys import keys, mouse
from .modules import module_of, overlay
from .pictures import with_alpha

if TYPE_CHECKING:
    from .program import Program

_USE_HOOKS = "Input comes to hooks such as on_key_down, and the engine runs the loop."


def _nothing(*args: object, **options: object) -> None:
    pass


def _stand_in(real: ModuleType, advice: str, ignored: str = "", /, **members: Any) -> ModuleType:
    """Its other functions would reach the machine behind the engine's back, so they refuse."""
    refusals = {
        name: unsupported(f"{real.__name__}.{name}", advice)
        for name, member in vars(real).items()
        if callable(member) and name.islower() and not name.startswith("_")
    }
    return overlay(real, **refusals | dict.fromkeys(ignored.split(), _nothing) | members)


def converter(value: Any, method: str) -> Callable[..., Any]:
    if not isinstance(value, Surface):
        return getattr(value, method)  # type: ignore[no-any-return]
    if method == "convert_alpha":
        return lambda *like: with_alpha(value)
    return lambda *like: value.convert(*like or [Surface((1, 1), 0, 32)])


def pygame_module(program: Program) -> ModuleType:
    pygame.font.init()
    mixer, time = _mixer(program), _time(program)
    return overlay(
        pygame,
        init=lambda: (5, 0),
        get_init=lambda: True,
        quit=_nothing,
        font=overlay(pygame.font, quit=_nothing),
        display=_display(program),
        event=_stand_in(
            pygame.event,
            _USE_HOOKS,
            "pump clear set_grab set_allowed set_blocked",
            post=_post,
            custom_type=pygame.event.custom_type,
        ),
        key=_key(program),
        mouse=_mouse(program),
        joystick=_stand_in(
            pygame.joystick,
            "A program is told that there is no joystick.",
            "init quit",
            get_count=lambda: 0,
            get_init=lambda: True,
            Joystick=_no_joystick,
        ),
        mixer=mixer,
        mixer_music=mixer.music,
        Sound=mixer.Sound,
        time=time,
        Clock=time.Clock,
        Window=unsupported("pygame.Window", "Set WIDTH, HEIGHT and TITLE."),
    )


def _post(event: pygame.Event) -> None:
    if event.type != pygame.QUIT:
        unsupported("pygame.event.post", _USE_HOOKS)()
    raise SystemExit


def _no_joystick(number: int) -> None:
    raise pygame.error(f"{here()}: Tickwright gives a Pygame Zero program no joystick.")


def _display(program: Program) -> ModuleType:
    def set_mode(size: Any = (0, 0), flags: int = 0, *args: Any, **options: Any) -> Surface:
        if all(size):
            program.namespace["WIDTH"], program.namespace["HEIGHT"] = size
        program.window.fullscreen = bool(flags & pygame.FULLSCREEN)
        return program.screen.surface

    def toggle_fullscreen() -> None:
        program.window.fullscreen = not program.window.fullscreen

    def set_caption(title: str, *args: str) -> None:
        program.namespace["TITLE"] = title

    def info() -> ModuleType:
        return module_of("Info", current_w=program.screen.width, current_h=program.screen.height)

    return _stand_in(
        pygame.display,
        "The engine has the window.",
        "init quit flip update set_icon iconify",
        toggle_fullscreen=toggle_fullscreen,
        get_init=lambda: True,
        get_active=lambda: True,
        get_surface=lambda: program.screen.surface,
        get_window_size=lambda: program.canvas().size,
        set_mode=set_mode,
        set_caption=set_caption,
        Info=info,
    )


def _key(program: Program) -> ModuleType:
    codes = {int(key): key.name.removeprefix("K_").lower() for key in keys}
    return _stand_in(
        pygame.key,
        _USE_HOOKS,
        "set_repeat start_text_input stop_text_input",
        get_pressed=lambda: program.inputs.keyboard,
        get_mods=lambda: program.inputs.mod,
        get_focused=lambda: True,
        name=lambda key, *args: chr(key) if 32 < key < 127 else codes.get(key, ""),
    )


def _mouse(program: Program) -> ModuleType:
    inputs = program.inputs
    last = inputs.position

    def get_rel() -> tuple[int, int]:
        nonlocal last
        (x, y), last = last, inputs.position
        return last[0] - x, last[1] - y

    def set_visible(is_visible: bool) -> None:
        program.window.cursor = "arrow" if is_visible else None

    return _stand_in(
        pygame.mouse,
        _USE_HOOKS,
        "set_cursor set_pos",
        set_visible=set_visible,
        get_visible=lambda: program.window.cursor is not None,
        get_pos=lambda: inputs.position,
        get_rel=get_rel,
        get_pressed=lambda num_buttons=3: tuple(b in inputs.buttons for b in mouse)[:num_buttons],
        get_focused=lambda: True,
    )


def _time(program: Program) -> ModuleType:
    def wait(milliseconds: int) -> int:
        program.time.sleep(max(0, milliseconds) / 1000)
        return milliseconds

    class Clock:
        def tick(self, framerate: float = 0) -> int:
            program.time.sleep(1 / framerate if framerate else 0)
            return self.get_time()

        def get_time(self) -> int:
            return 17

        def get_fps(self) -> float:
            return 60.0

    return _stand_in(
        pygame.time,
        "Use clock.schedule_interval.",
        get_ticks=lambda: int(program.time.read() * 1000 + 1e-6),
        wait=wait,
        delay=wait,
        Clock=Clock,
    )


def _mixer(program: Program) -> ModuleType:
    mixer, music = program.mixer, program.music
    loaded: list[Path] = []
    channels: dict[int, Channel] = {}

    def file(name: Any) -> Path:
        if not isinstance(name, str | os.PathLike):
            unsupported("a sound that is made from samples", "Use a file, or tone.create.")()
        if not (path := program.path.parent / name).is_file():
            raise FileNotFoundError(f"{here()}: There is no sound file {os.fspath(name)!r}.")
        return path

    def load(name: Any, *args: str) -> None:
        loaded[:] = [file(name)]

    def play(loops: int = 0, start: float = 0, fade_ms: int = 0) -> None:
        if not loaded:
            raise pygame.error(f"{here()}: No music is loaded.")
        music.play_file(loaded[0], loops)

    class Channel:
        def __init__(self) -> None:
            self._playing: Playing | None = None
            self._volume: tuple[float, ...] = (1,)

        def play(self, sound: Sound, *args: Any, **options: Any) -> None:
            self.stop()
            self._playing = sound.play(*args, **options)
            self._playing.set_volume(*self._volume)

        def set_volume(self, *volume: float) -> None:
            self._volume = volume
            if self._playing:
                self._playing.set_volume(*volume)

        def __getattr__(self, name: str) -> Any:
            getattr(Playing, name)
            return getattr(self._playing, name) if self._playing else _nothing

    same = ("stop", "pause", "unpause", "rewind", "get_pos", "get_volume", "set_volume")
    return _stand_in(
        pygame.mixer,
        "Use sounds and music.",
        "init pre_init quit set_num_channels set_reserved",
        get_init=lambda: (44100, -16, 2),
        get_num_channels=lambda: 32,
        get_busy=lambda: any(playing.get_busy() for playing in mixer.playing),
        stop=mixer.stop,
        Sound=lambda name=None, **source: Sound(mixer, file(source.get("file", name))),
        Channel=lambda number: channels.setdefault(number, Channel()),
        find_channel=lambda force=False: Channel(),
        music=_stand_in(
            pygame.mixer.music,
            "Use music.",
            "unload",
            **{name: getattr(music, name) for name in same},
            load=load,
            play=play,
            queue=lambda name: music.queue_file(file(name)),
            fadeout=lambda milliseconds: music.fadeout(milliseconds / 1000),
            get_busy=music.is_playing,
        ),
    )
