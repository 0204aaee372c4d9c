import sys

import pytest


@pytest.fixture(autouse=True)
def _own_path(monkeypatch):
    """Opening a game folder makes its modules importable, which must not outlast the test."""
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture(autouse=True)
def _no_hints(capsys):
    """Code that a learner copies must not earn a hint."""
    yield
    assert capsys.readouterr().err == ""
