"""Fitting a scene into a window."""

from functools import lru_cache

from .geometry import Area


def whole_zoom(scene: tuple[int, int], window: tuple[int, int]) -> int:
    """0 if the window is too small."""
    return min(window[0] // scene[0], window[1] // scene[1])


@lru_cache(maxsize=16)
def fit(scene: tuple[int, int], window: tuple[int, int], is_whole: bool = False) -> Area:
    """The largest centred area of the window that has the scene's shape, or is a whole multiple."""
    zoom = min(window[0] / scene[0], window[1] / scene[1])
    if is_whole:
        zoom = whole_zoom(scene, window) or zoom
    width, height = max(1, round(scene[0] * zoom)), max(1, round(scene[1] * zoom))
    return Area((window[0] - width) // 2, (window[1] - height) // 2, width, height)


def to_scene(point: tuple[int, int], scene: tuple[int, int], area: Area) -> tuple[int, int]:
    """The scene's pixel under the middle of a window's pixel; on the bars, one outside it."""
    return (
        (2 * (point[0] - area.x) + 1) * scene[0] // (2 * area.w),
        (2 * (point[1] - area.y) + 1) * scene[1] // (2 * area.h),
    )
