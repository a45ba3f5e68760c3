"""Reading within a limit, and writing without loss."""

import getpass
import os
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tinypkc.errors import KeyToolError

STANDARD_STREAM = "-"


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    if name == STANDARD_STREAM:
        yield sys.stdin.buffer
    else:
        with open(name, "rb") as stream:
            yield stream


def read_limited(name: str, limit: int) -> bytes:
    with open_input(name) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise KeyToolError(f"{name} is too large: the limit is {limit // 1024} KiB")
    return data


def is_same(source: str, output: str) -> bool:
    """Also if the shell has opened the file as standard input."""
    try:
        read = os.fstat(sys.stdin.fileno()) if source == STANDARD_STREAM else os.stat(source)
        return output != STANDARD_STREAM and stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(output))
    except OSError:
        return False


def check_writable(name: str, *, force: bool) -> None:
    """Fails early, before slow work or a password prompt, where write_output would."""
    if name == STANDARD_STREAM:
        return
    path = Path(name)
    if path.exists() and not path.is_file():
        raise KeyToolError(f"{name} is not a regular file; give a file name, or - for standard output")
    if os.path.lexists(path) and not force:
        raise _exists(name)
    if not path.parent.is_dir():
        raise KeyToolError(f"the folder {path.parent} does not exist")


def write_output(name: str, data: bytes, *, secret: bool, force: bool) -> None:
    """The file appears whole or not at all. A secret one is owner-only from before its first byte."""
    check_writable(name, force=force)
    if name == STANDARD_STREAM:
        _write_standard_output(data, secret)
        return
    path = Path(os.path.realpath(name))
    try:
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".tinypkc-")
        try:
            with open(descriptor, "wb") as stream:
                _set_access(temporary, secret)
                stream.write(data)
                stream.flush()
                os.fsync(descriptor)
            if force:
                os.replace(temporary, path)
            else:
                _publish_new(temporary, path)
        finally:
            Path(temporary).unlink(missing_ok=True)
    except FileExistsError as error:
        raise _exists(name) from error
    except OSError as error:
        raise KeyToolError(f"cannot write {name}: {error.strerror}") from error


def _exists(name: str) -> KeyToolError:
    return KeyToolError(f"{name} exists; give --force to replace it")


def _publish_new(temporary: str, path: Path) -> None:
    """Unlike a rename, a link fails if the name was taken in the meantime."""
    try:
        os.link(temporary, path)
    except FileExistsError:
        raise
    except OSError:  # FAT and some shares have no links
        path.touch(0o600, exist_ok=False)
        os.replace(temporary, path)


def _set_access(name: str, secret: bool) -> None:
    if sys.platform == "win32":
        command = ["icacls", name, "/inheritance:r", "/grant:r", f"{getpass.getuser()}:F"]
        if secret and subprocess.run(command, capture_output=True, check=False).returncode:
            raise KeyToolError("cannot make the file owner-only on this drive; write it to an NTFS folder")
    elif not secret:  # mkstemp made it owner-only
        mask = os.umask(0o077)
        os.umask(mask)
        os.chmod(name, 0o666 & ~mask)


def _write_standard_output(data: bytes, secret: bool) -> None:
    stream = sys.stdout.buffer
    if secret and sys.platform != "win32" and stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
        os.fchmod(stream.fileno(), 0o600)  # the shell made the file with its own mask
    stream.write(data)
    stream.flush()
