import gc
import os

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from desktop import Desktop

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
# Hundreds of tests start a Python, in which NumPy's idle threads would spin for a while.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """Or else the collector walks every test and module, over and over."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def _scratch_home(tmp_path_factory):
    """No test reaches the user's own saves or caches."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))
        assert platformdirs.user_data_path().is_relative_to(home)
        assert platformdirs.user_cache_path().is_relative_to(home)
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        yield


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as screen:
        yield screen
