"""The library and the Arduino core as PlatformIO compiled them, once for each board. boards/archives.py links them."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from tools.dev import pio
from tools.dev.boards import Board
from tools.dev.digests import digest, files_under
from tools.dev.paths import BOARDS, LIBRARY, ROOT, WORK
from tools.dev.process import locked

# Has the objects of the archives, so that an edit compiles only what it touches.
SHARED = WORK / "build"

Result = subprocess.CompletedProcess[str]


def library_digest() -> str:
    """Covers all that the archives are made from."""
    return digest([ROOT / "platformio.ini", *files_under(LIBRARY), *files_under(BOARDS)], str(pio.uses_registry()))


def run(board: Board, build: Callable[[dict[str, str], Path], Result], private: Path | None = None) -> Result:
    """Calls `build` with PlatformIO's environment, and the folder in which its products will be.

    Once there are archives, a build that brings a `private` folder runs there, and waits for no other.
    """
    folder = WORK / "archives" / board.name / library_digest()
    complete = folder / "complete"
    variables = pio.environment(board) | {"TINYPKC_ARCHIVES": str(folder)}
    if not (private and complete.exists()):
        with locked(WORK / f"{board.name}.lock"):
            if not (private and complete.exists()):
                if not complete.exists():
                    shutil.rmtree(folder.parent, ignore_errors=True)
                    folder.mkdir(parents=True, exist_ok=True)
                result = build(variables | {"PLATFORMIO_BUILD_DIR": str(SHARED)}, SHARED / board.name)
                if not result.returncode and library_digest() == folder.name:  # Not edited meanwhile.
                    complete.touch()
                return result
    return build(variables | {"PLATFORMIO_BUILD_DIR": str(private)}, private / board.name)
