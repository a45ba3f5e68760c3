"""For tests: the library and programs, built by a compiler and flags that no environment of platformio.ini has."""

import functools
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tools.dev.digests import digest, files_under
from tools.dev.paths import LIBRARY, TEST, WORK
from tools.dev.process import check, locked
from tools.dev.steps import CORES

SOURCE = LIBRARY / "src"
LANGUAGES = {".c": ["-std=gnu11"], ".cpp": ["-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"], ".S": []}


@functools.cache
def _library_digest():
    return digest(files_under(SOURCE))


@dataclass(frozen=True)
class Variant:
    compiler: str
    flags: tuple[str, ...]
    folders: tuple[str, ...] = ()  # Of the library; by default all but the benchmarks.

    @property
    def directory(self):
        return WORK / "variants" / digest([], self.compiler, *self.flags, *self.folders)

    def _sources(self):
        suffixes = (".c", ".S") if self.compiler.startswith("avr") else (".c",)
        folders = self.folders or [path.name for path in SOURCE.iterdir() if path.name != "bench"]
        return sorted(path for folder in folders for path in (SOURCE / folder).rglob("*") if path.suffix in suffixes)

    def _compile(self, source, directory, options=()):
        target = directory / f"{source.name}.o"
        command = [self.compiler, *self.flags, *LANGUAGES[source.suffix], f"-I{SOURCE}", *options]
        check([*command, "-c", source, "-o", target])
        return target

    def library(self):
        directory = self.directory / _library_digest()
        archive = directory / "library.a"
        with locked(self.directory.with_suffix(".lock")):
            if not archive.exists():
                shutil.rmtree(self.directory, ignore_errors=True)
                directory.mkdir(parents=True)
                with ThreadPoolExecutor(CORES) as pool:
                    objects = list(pool.map(lambda source: self._compile(source, directory), self._sources()))
                check(["avr-gcc-ar" if self.compiler.startswith("avr") else "ar", "rcs", directory / "new.a", *objects])
                (directory / "new.a").rename(archive)
        return archive

    def program(self, files, options=(), link_options=()):
        """Builds an executable, or finds it built. `files` are its sources and its headers."""
        archive = self.library()
        directory = archive.parent / digest(sorted([*files, *TEST.glob("*.h")]), *options, *link_options)
        program = directory / "program"
        with locked(directory.with_suffix(".lock")):
            if not program.exists():
                directory.mkdir(exist_ok=True)
                options = [
                    f"-I{TEST}",
                    *(f"-I{folder}" for folder in sorted({path.parent for path in files})),
                    *options,
                ]
                objects = [self._compile(path, directory, options) for path in files if path.suffix in LANGUAGES]
                check([self.compiler, *self.flags, *objects, archive, *link_options, "-o", directory / "new"])
                (directory / "new").rename(program)
        return program
