"""Reading text as people save it, and writing it so that a failure loses nothing."""

import codecs
import contextlib
import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path

MAX_FILE_BYTES = 32 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows leaves five bytes of its code page unassigned, and reads them as Latin-1.
_WINDOWS_1252 = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        mode = os.stat(path).st_mode
    except ValueError:
        raise OSError(errno.EINVAL, "Not a valid file name") from None
    if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    with open(path, "rb") as file:
        data = b"" if os.fstat(file.fileno()).st_size > limit else file.read(limit + 1)
        if len(data) > limit or file.read(1):
            raise OSError(errno.EFBIG, f"The file is larger than the limit of {limit >> 20} MB")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending in "\\n"."""
    return with_newlines(_decode(data))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:256]
    if wide is None and head.count(0) * 4 >= len(head) > 1:
        # UTF-16 with no mark: ASCII has its zero bytes all on one side.
        even, odd = head[0::2].count(0), head[1::2].count(0)
        wide = "utf-16-le" if odd > 4 * even else "utf-16-be" if even > 4 * odd else None
    try:
        return data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError as error:
        if wide or data.startswith(codecs.BOM_UTF8):
            name = (wide or "utf-8").upper()
            raise OSError(errno.EILSEQ, f"Damaged {name} text at byte {error.start}") from None
        return codecs.charmap_decode(data, "strict", _WINDOWS_1252)[0]


def encode(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        reason = f"Character {error.start + 1} is half of a surrogate pair"
        raise OSError(errno.EILSEQ, reason) from None


def write_atomically(path: str | Path, data: bytes | Iterable[bytes]) -> None:
    """Replace the file in one step: whatever goes wrong, it is the old file or the new one."""
    try:
        target = Path(os.path.realpath(path))
        old = target.stat() if target.exists() else None
    except ValueError:
        raise OSError(errno.EINVAL, "Not a valid file name") from None
    if os.fspath(path).endswith(("/", os.sep)) or (old and stat.S_ISDIR(old.st_mode)):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    if old and not os.access(target, os.W_OK):
        # A rename would go through, but the owner has protected this file.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    scratch = target.with_name(f".tickwright-{os.urandom(6).hex()}.tmp")
    try:
        with open(scratch, "xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            with contextlib.suppress(OSError):  # Some file systems have no permissions.
                scratch.chmod(stat.S_IMODE(old.st_mode))
        os.replace(scratch, target)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise
