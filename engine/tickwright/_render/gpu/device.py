"""Carrying out batch commands with OpenGL."""

from collections import defaultdict
from typing import Any

import moderngl

from ..._base.geometry import Area
from .batches import FORM
from .commands import (
    BLENDS,
    LOOKS,
    POINTS,
    WINDOW,
    Clear,
    Command,
    Create,
    Filter,
    Free,
    Quads,
    Upload,
)
from .programs import Programs, set_uniforms
from .sources import ShaderError, check_settings

_BLENDS = {name: tuple(getattr(moderngl, n) for n in factors) for name, factors in BLENDS.items()}


class _Buffers:
    """One batch's quads, on the GPU."""

    def __init__(self, context: moderngl.Context, program: moderngl.Program) -> None:
        self.held = [b"", b""]
        self._buffers = places, forms = [
            context.buffer(reserve=32, dynamic=True) for _ in self.held
        ]
        self._arrays = [
            context.vertex_array(
                program, [(places, "2f/i", "place"), (forms, f"4f 4f1/{rate}", "form", "tint")]
            )
            for rate in "ri"
        ]

    def hold(self, batch: Quads) -> int:
        """Gives the number of bytes that had to be sent."""
        sent = 0
        for index, data in enumerate((batch.places, batch.forms)):
            if data != self.held[index]:
                self._buffers[index].orphan(len(data))
                self._buffers[index].write(data)
                self.held[index], sent = data, sent + len(data)
        return sent

    def draw(self) -> None:
        array = self._arrays[len(self.held[1]) > FORM.itemsize]
        array.render(moderngl.TRIANGLE_STRIP, 4, instances=len(self.held[0]) // 8)

    def release(self) -> None:
        for array, buffer in zip(self._arrays, self._buffers, strict=True):
            array.release()
            buffer.release()


class Device:
    def __init__(self, context: moderngl.Context, version: str = "330 core") -> None:
        self._context, self._programs = context, Programs(context, version)
        self.textures: dict[int, moderngl.Texture] = {}
        self._targets: dict[int, moderngl.Framebuffer] = {}
        self._buffers: list[_Buffers] = []
        self._placing: object = None
        """What the quads' program was last told."""
        self.sent_bytes = 0
        """In all, since it was made."""
        set_uniforms(self._programs.quads, {"image": 0, "looks": LOOKS, "points": POINTS})
        context.enable_only(moderngl.BLEND)

    def run(
        self, commands: list[Command], window: moderngl.Framebuffer, size: tuple[int, int]
    ) -> None:
        self._window = window, size
        buffers = iter(self._buffers_for([each for each in commands if type(each) is Quads]))
        mistakes = []
        for command in commands:
            match command:
                case Quads():
                    self._draw_quads(command, next(buffers))
                case Upload(texture, area, data):
                    self.textures[texture].write(data, area)
                    self.sent_bytes += memoryview(data).nbytes
                case Clear(target, (red, green, blue, alpha)):
                    self._aim(target).clear(red / 255, green / 255, blue / 255, alpha / 255)
                case Filter():
                    try:
                        self._filter(command)
                    except ShaderError as mistake:  # The uploads that follow must still happen.
                        mistakes.append(mistake)
                case Create(number, texture_size, has_floats):
                    self._create(number, texture_size, has_floats)
                case Free(number):
                    if target_buffer := self._targets.pop(number, None):
                        target_buffer.release()
                    self.textures.pop(number).release()
        if (error := self._context.error) != "GL_NO_ERROR":
            raise moderngl.Error(error)
        if mistakes:
            raise mistakes[0]

    def _buffers_for(self, batches: list[Quads]) -> list[_Buffers]:
        """A batch that the last frame had gets the buffers that hold it already."""
        by_size = defaultdict(list)
        for each in self._buffers:
            by_size[len(each.held[0]), each.held[0][:16]].append(each)
        chosen: list[Any] = []
        for batch in batches:
            alike = by_size[len(batch.places), batch.places[:16]]
            chosen.append(next((each for each in alike if each.held[0] == batch.places), None))
            if chosen[-1]:
                alike.remove(chosen[-1])
        spare = [each for alike in by_size.values() for each in alike][::-1]
        self._buffers = [
            each or (spare.pop() if spare else _Buffers(self._context, self._programs.quads))
            for each in chosen
        ]
        for each in spare:
            each.release()
        return self._buffers

    def _create(self, number: int, size: tuple[int, int], has_floats: bool) -> None:
        texture = self._context.texture(size, 4, dtype="f4" if has_floats else "f1")
        texture.filter = (moderngl.NEAREST if has_floats else moderngl.LINEAR,) * 2
        texture.repeat_x = texture.repeat_y = False
        self.textures[number] = texture

    def _aim(self, target: int, clip: Area | None = None) -> moderngl.Framebuffer:
        if target == WINDOW:
            buffer, size = self._window
        else:
            if target not in self._targets:
                self._targets[target] = self._context.framebuffer(self.textures[target])
            buffer, size = self._targets[target], self.textures[target].size
        buffer.viewport, buffer.scissor = (0, 0, *size), tuple(clip or (0, 0, *size))  # type: ignore[assignment]
        buffer.use()
        return buffer

    def _read_from(self, texture: int, blend: str) -> None:
        for unit, number in enumerate((texture, LOOKS, POINTS)):
            self.textures[number].use(unit)
        self._context.blend_func = _BLENDS[blend]

    def _draw_quads(self, batch: Quads, buffers: _Buffers) -> None:
        _, _, width, height = self._aim(batch.target, batch.clip).viewport
        self._read_from(batch.texture, batch.blend)
        to_clip = 2 / width, (-2 if batch.target == WINDOW else 2) / height
        if (to_clip, batch.turn) != self._placing:
            self._placing = to_clip, batch.turn
            set_uniforms(self._programs.quads, {"toClip": to_clip, "turn": batch.turn})
        self.sent_bytes += buffers.hold(batch)
        buffers.draw()

    def _filter(self, command: Filter) -> None:
        array = self._programs.filter(command.shader, command.source)
        self._aim(command.target, command.area).viewport = command.area
        self._read_from(command.texture, command.blend)
        own = {"resolution": command.area.size} | (
            {"points": POINTS} if command.source is None else {}
        )
        if command.source is not None:
            check_settings(command.shader, command.source, command.uniforms)
        try:
            set_uniforms(array.program, own | command.uniforms, command.source or "")
        except ValueError as error:
            raise ShaderError(f"In {command.shader}, {error}") from None
        array.render(moderngl.TRIANGLE_STRIP, 4)
