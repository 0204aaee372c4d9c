import os

import pytest

from helpers import drawn
from tickwright._render.software.renderer import SoftwareRenderer


@pytest.fixture(scope="session")
def opengl():
    """With no display. In CI this is Mesa's llvmpipe."""
    moderngl = pytest.importorskip("moderngl")
    try:
        return moderngl.create_standalone_context(require=330, backend="egl")
    except Exception as error:
        if os.environ.get("TICKWRIGHT_NEEDS_OPENGL"):
            raise
        pytest.skip(f"There is no OpenGL 3.3 through EGL: {error}")


@pytest.fixture(scope="session")
def new_gpu(opengl):
    from tickwright._render.gpu.renderer import GpuRenderer

    return lambda **options: GpuRenderer(opengl, **options)


@pytest.fixture(scope="session")
def gpu(new_gpu):
    return new_gpu()


@pytest.fixture(params=["software", "gpu"])
def renderer(request):
    return request.getfixturevalue("gpu") if request.param == "gpu" else SoftwareRenderer()


@pytest.fixture
def shown(renderer):
    """The picture of a function that draws one tick, or of a game."""

    def shown(draw, window=None, **settings):
        game = drawn(draw, **settings) if callable(draw) else draw
        renderer.draw(game.frame, window or game.frame.size)
        return renderer.read_pixels()

    return shown
