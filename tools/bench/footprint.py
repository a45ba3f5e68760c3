"""What one call adds to an empty sketch, from real links.

Each program in footprints/ names its benchmarks in a line "// Ids: ...", and gets the size or curve of an id as SIZE.
It keeps its own data on the stack, so any static RAM that it gains is the library's.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

from tools.bench import footprint_mcs51
from tools.dev import firmware
from tools.dev.boards import BOARDS
from tools.dev.process import DevError

PROGRAMS = Path(__file__).with_name("footprints")
_RAM, _EEPROM = 0x800000, 0x810000


@dataclass(frozen=True)
class Footprint:
    flash: int
    static_ram: int
    link: footprint_mcs51.Link | None = None  # On the 8051 the link tells all of the RAM.


def programs(board: str) -> dict[str, Path]:
    pattern = {"avr": "*.cpp", "mcs51": "mcs51/*.c"}.get(BOARDS[board].chip)
    paths = PROGRAMS.glob(pattern) if pattern else ()
    lines = {path: re.findall(r"^// Ids: (.*)", path.read_text("utf-8"), re.MULTILINE) for path in paths}
    return {name: path for path, found in lines.items() for name in " ".join(found).split()}


def _sizes(built: firmware.Firmware) -> Footprint:
    with ELFFile.load_from_path(str(built.elf)) as elf:
        loaded = [segment for segment in elf.iter_segments("PT_LOAD") if segment["p_vaddr"] < _EEPROM]
    ram = sum(segment["p_memsz"] for segment in loaded if segment["p_vaddr"] >= _RAM)
    return Footprint(sum(segment["p_filesz"] for segment in loaded), ram)


def measure(board: str, name: str) -> Footprint:
    program = programs(board).get(name)
    if program is None:
        raise DevError(f"no program in {PROGRAMS} measures {name} on {board}")
    if BOARDS[board].chip == "mcs51":
        link = footprint_mcs51.link(program, name)
        return Footprint(link.code - footprint_mcs51.link(program.with_name("empty.c")).code, 0, link)
    empty = _sizes(firmware.build(board, PROGRAMS / "empty.cpp"))
    full = _sizes(firmware.build(board, [program, PROGRAMS / "footprint.h"], defines={"SIZE": name.split("/")[1]}))
    return Footprint(full.flash - empty.flash, full.static_ram - empty.static_ram)
