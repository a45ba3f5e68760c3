"""Builds any sketch or C program against the library, through PlatformIO."""

import functools
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.dev import archives, pio
from tools.dev.boards import BOARDS, Board
from tools.dev.digests import digest, files_under
from tools.dev.paths import WORK
from tools.dev.process import DevError, capture, locked

TOO_LARGE = re.compile(
    r"greater than maximum allowed|region .text. overflowed|will not fit in region|not within region|Insufficient ROM"
)

_library_digest = functools.cache(archives.library_digest)


class BuildError(DevError):
    """The compiler or the linker refused. The message is their output."""


class TooLargeError(BuildError):
    """The program does not fit the board."""


@dataclass(frozen=True)
class Firmware:
    board: Board
    directory: Path

    @property
    def image(self) -> Path:
        """What runs: Intel HEX for a chip, an executable for the host."""
        return self.directory / image_name(self.board)

    @property
    def elf(self) -> Path:
        """AVR only."""
        return self.directory / "firmware.elf"

    @property
    def map(self) -> Path:
        """8051 only. The memory summary is beside it, as firmware.mem."""
        return self.directory / "firmware.map"


def image_name(board: Board) -> str:
    if board.chip != "host":
        return "firmware.hex"
    return "program.exe" if os.name == "nt" else "program"


def build(
    board: str,
    sources: Path | Sequence[Path],
    *,
    defines: Mapping[str, str | int] | None = None,
    flags: Sequence[str] = (),
) -> Firmware:
    """Builds one program, or finds it built already.

    `sources` are files, and folders whose contents are taken whole; they are copied side by side, so headers must be
    among them. `defines` and `flags` reach these sources and not the library, which is compiled once for each board.
    """
    target = BOARDS[board]
    files = _collect([sources] if isinstance(sources, Path) else sources)
    options = [*(f"-D{name}={value}" for name, value in sorted((defines or {}).items())), *flags]
    name = digest(files.values(), _library_digest(), *files, *options)
    firmware = Firmware(target, WORK / "images" / board / name)
    too_large = firmware.directory.with_suffix(".too-large")  # The one failure that trying again cannot mend.
    with locked(firmware.directory.with_suffix(".lock")):
        if too_large.exists():
            raise TooLargeError(too_large.read_text(encoding="utf-8"))
        if not firmware.directory.exists() and (result := _compile(firmware, files, options)).returncode:
            message = f"the build for {board} failed:\n{result.stdout}"
            if not TOO_LARGE.search(message):
                raise BuildError(message)
            too_large.write_text(message, encoding="utf-8")
            raise TooLargeError(message)
    return firmware


def _compile(firmware: Firmware, files: Mapping[str, Path], options: Sequence[str]) -> archives.Result:
    """After a failure, the sources stay where the compiler's messages say."""
    scratch = firmware.directory.with_suffix(".building")
    sources, products = scratch / "sources", scratch / "products"
    shutil.rmtree(scratch, ignore_errors=True)
    products.mkdir(parents=True)
    for name, path in files.items():
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, sources / name)

    def run(variables: dict[str, str], built: Path) -> archives.Result:
        own = {"PLATFORMIO_SRC_DIR": str(sources), "PLATFORMIO_BUILD_SRC_FLAGS": "\n".join(options)}
        command = [*pio.COMMAND, "run", "--silent", "--disable-auto-clean", "--environment", firmware.board.name]
        result = capture(command, env=variables | own)
        if not result.returncode:
            for product in (*built.glob("firmware.*"), *built.glob("program*")):
                shutil.copy(product, products)
            products.rename(firmware.directory)
            shutil.rmtree(scratch)
        return result

    return archives.run(firmware.board, run, private=scratch)


def _collect(sources: Iterable[Path]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for source in sources:
        if source.is_dir():
            files |= {path.relative_to(source).as_posix(): path for path in files_under(source)}
        elif source.is_file():
            files[source.name] = source
        else:
            raise DevError(f"no such file or folder: {source}")
    return dict(sorted(files.items()))
