"""Short names for the contents of files, under which build products are kept."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def files_under(directory: Path) -> list[Path]:
    return sorted(path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def digest(files: Iterable[Path], *words: str) -> str:
    """Covers the words, and the name and contents of each file."""
    parts = [*map(str.encode, words), *(part for path in files for part in (path.name.encode(), path.read_bytes()))]
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:16]
