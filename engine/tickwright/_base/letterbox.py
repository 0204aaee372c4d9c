"""Fitting a scene into a window."""

from .geometry import Area


def fit(scene: tuple[int, int], window: tuple[int, int]) -> Area:
    """The largest centred area of the window that has the scene's shape."""
    zoom = min(window[0] / scene[0], window[1] / scene[1])
    width, height = max(1, round(scene[0] * zoom)), max(1, round(scene[1] * zoom))
    return Area((window[0] - width) // 2, (window[1] - height) // 2, width, height)


def to_scene(
    point: tuple[int, int], scene: tuple[int, int], window: tuple[int, int]
) -> tuple[int, int]:
    """The scene's pixel under the middle of a window's pixel; on the bars, one outside it."""
    area = fit(scene, window)
    return (
        (2 * (point[0] - area.x) + 1) * scene[0] // (2 * area.w),
        (2 * (point[1] - area.y) + 1) * scene[1] // (2 * area.h),
    )
