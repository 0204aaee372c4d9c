import os

import pytest

from helpers import python, tickwright, write
from tickwright._cli.main import main


@pytest.mark.parametrize(
    "source", [None, "carnival", "crawl", "plotter", "ouija", "wizards", "menu"]
)
def test_a_new_folder_has_a_passing_test(tmp_path, source):
    folder = tmp_path / ("my 'ж game" if os.name == "nt" else 'my "game"')
    assert main(["new", str(folder), *(["--from", source] if source else [])]) == 0
    assert "1 passed" in python("-m", "pytest", "-p", "no:hypothesispytest", cwd=folder).stdout
    assert (folder / "images/dancingBadger.png").exists() is (source in ("carnival", "menu"))
    assert (folder / "sprites/wizard.py").exists() is (source in ("wizards", "menu"))
    if source is None:
        assert tickwright("--headless", "--ticks", 5, cwd=folder).returncode == 0


def test_nothing_is_overwritten(tmp_path, capsys):
    mine = write(tmp_path / "images/star.png", "mine")
    assert main(["new", str(tmp_path)]) == 2
    assert "star.png exists already" in capsys.readouterr().err
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]


def test_the_other_pygame_gets_the_two_commands(tmp_path):
    write(tmp_path / "pygame/__init__.py", "")
    done = tickwright(PYTHONPATH=str(tmp_path))
    assert done.returncode == 2
    assert done.stderr.endswith("  pip uninstall -y pygame pygame-ce\n  pip install pygame-ce\n")
    assert "Traceback" not in done.stderr
