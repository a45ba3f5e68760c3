"""Programs link archives that are kept between builds."""

import subprocess

import pytest

from tools.dev import archives, firmware, pio
from tools.dev.boards import BOARDS


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A source file that stands for the library."""
    monkeypatch.setattr(archives, "WORK", tmp_path / "work")
    monkeypatch.setattr(archives, "LIBRARY", tmp_path / "library")
    monkeypatch.setattr(pio, "environment", lambda board: {})
    archives.LIBRARY.mkdir()
    (archives.LIBRARY / "source.c").write_text("first")
    return archives.LIBRARY / "source.c"


def compiles_the_library(*, meanwhile=lambda: None, code=0):
    private = archives.WORK / "private"

    def build(variables, products):
        meanwhile()
        return subprocess.CompletedProcess([products], code)

    return private not in archives.run(BOARDS["uno"], build, private).args[0].parents


def test_archives_serve_until_the_library_changes(library):
    assert [compiles_the_library(), compiles_the_library()] == [True, False]
    library.write_text("second")
    assert [compiles_the_library(), compiles_the_library()] == [True, False]


def test_archives_of_a_failed_build_or_of_a_library_edited_meanwhile_are_not_kept(library):
    assert compiles_the_library(code=1)
    assert compiles_the_library(meanwhile=lambda: library.write_text("second"))
    library.write_text("first")
    assert compiles_the_library()


@pytest.mark.parametrize("board", ["uno"])
def test_a_program_that_is_too_large_is_compiled_once(board, tmp_path, monkeypatch):
    sketch = tmp_path / "large.cpp"
    sketch.write_text('int main() { asm volatile(".skip 33000"); }')
    with pytest.raises(firmware.TooLargeError):
        firmware.build(board, sketch)
    monkeypatch.delattr(archives, "run")
    with pytest.raises(firmware.TooLargeError):
        firmware.build(board, sketch)
