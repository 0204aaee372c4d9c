import errno
import os
from pathlib import Path

import pytest

from helpers import game_of, python
from tickwright._storage.atomic import write_atomically
from tickwright._storage.disks import FolderDisk, MemoryDisk, RealDisk
from tickwright._storage.journal import Journal
from tickwright._storage.storage import Storage


@pytest.fixture
def storage():
    found = []
    game_of(start=lambda engine: found.append(engine.storage))
    return found[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(storage, tmp_path, encoding, ending):
    (tmp_path / "a").write_bytes(f"café €5{ending}two{ending}".encode(encoding))
    assert storage.read_text(tmp_path / "a") == "café €5\ntwo\n"


def test_what_cannot_be_read(storage, tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.truncate(33 * 2**20)
    with pytest.raises(OSError, match="limit of 32 MB"):
        storage.read_text(tmp_path / "big")
    with pytest.raises(FileNotFoundError, match="absent"):
        storage.read_text(tmp_path / "absent")
    with pytest.raises(OSError, match="Not a valid file name"):
        storage.read_text("a\0b")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file(storage, tmp_path, monkeypatch, step):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    storage.write_text(tmp_path / "a", "old")
    monkeypatch.setattr(os, step, full)
    with pytest.raises(OSError, match="No space"):
        storage.write_text(tmp_path / "a", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_being_killed_in_a_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    code = (
        "import os; from tickwright._storage.atomic import write_atomically\n"
        "os.fsync = lambda file: os._exit(9); write_atomically('a', b'new')"
    )
    assert python("-c", code, cwd=tmp_path).returncode == 9
    assert (tmp_path / "a").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2
    write_atomically(tmp_path / "b", b"")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b"]


def test_a_write_leaves_alone_the_scratch_file_of_one_under_way(tmp_path):
    def slowly():
        yield b"x" * 100_000
        write_atomically(tmp_path / "b", b"")
        yield b"y"

    write_atomically(tmp_path / "a", slowly())
    assert (tmp_path / "a").stat().st_size == 100_001


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_write_keeps_links_and_permissions(storage, tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    storage.write_text(tmp_path / "link", "new")
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_saves_are_copies_and_belong_to_one_game(storage):
    data = {"best": [1]}
    storage.save("scores", data)
    data["best"].append(2)
    assert storage.load("scores") == {"best": [1]}
    other = game_of(start=lambda e: setattr(e.scene, "found", e.storage.load("scores", "none")))
    assert other.scene.found == "none"
    with pytest.raises(TypeError, match="JSON data"):
        storage.save("scores", {1, 2})


def test_any_name_stays_in_the_data_folder(tmp_path):
    names = ["a", "A", "../a", "con", "a/b", "a_b"]
    storage = Storage(Journal(), RealDisk(), FolderDisk(tmp_path / "data"), Path.cwd())
    for name in names:
        storage.save(name, name)
    assert [storage.load(name) for name in names] == names
    assert len(list((tmp_path / "data").iterdir())) == len(names)


def test_a_replayed_journal_gives_the_same_answers_and_touches_nothing(tmp_path):
    def play(journal):
        storage = Storage(journal, RealDisk(), MemoryDisk(), Path.cwd())
        storage.write_text(tmp_path / "a", "text")
        with pytest.raises(FileNotFoundError):
            storage.write_text(tmp_path / "no" / "a", "text")
        return storage.read_text(tmp_path / "a")

    first, second = Journal(), Journal(replaying=True)
    first.on_answer = second.expect
    play(first)
    (tmp_path / "a").unlink()
    assert play(second) == "text"
    assert not (tmp_path / "a").exists()


@pytest.mark.filterwarnings("ignore:.*the one before it is used")
def test_a_damaged_save_falls_back_to_the_one_before(tmp_path):
    storage = Storage(Journal(), RealDisk(), FolderDisk(tmp_path), Path.cwd())
    newest, previous = tmp_path / "save-best.json", tmp_path / "save-best.json.previous"
    storage.save("best", 1)
    storage.save("best", 2)
    newest.write_bytes(newest.read_bytes()[:-3])
    assert storage.load("best") == 1
    storage.save("best", 3)
    newest.write_bytes(b"")
    assert storage.load("best") == 1
    previous.write_text("[]")
    newest.write_text("{1")
    with pytest.warns(RuntimeWarning, match="save-best.json is damaged"):
        assert storage.load("best", 0) == 0
    storage.save("best", 4)
    assert (tmp_path / "save-best.json.damaged").read_text() == "{1"


def test_versions_of_a_save(tmp_path):
    storage = Storage(Journal(), RealDisk(), FolderDisk(tmp_path), Path.cwd())
    (tmp_path / "save-a.json").write_text('{"format": 1, "version": 2, "data": 5}', "utf-16")
    assert storage.load("a", version=3, upgrade=lambda data, was: [data, was]) == [5, 2]
    with pytest.raises(OSError, match="newer version"):
        storage.load("a")
    (tmp_path / "save-a.json").write_text('{"format": 2}')
    with pytest.raises(OSError, match="newer version"):
        storage.load("a")


def test_keys_that_would_come_back_as_strings_get_one_warning(storage, capsys):
    storage.save("fine", {"a": [1, {"b": 2}]})
    for _ in range(2):
        storage.save("bag", {"rooms": [({7: 3},)]})
    assert capsys.readouterr().err == (
        "The save 'bag' has the key 7, which will be loaded as the string '7': "
        "JSON's keys are strings.\n"
    )
