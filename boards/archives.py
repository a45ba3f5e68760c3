"""PlatformIO script: links the archives that ./dev has kept, instead of checking hundreds of sources for each program.

tools/dev/archives.py names the folder. Without one, this does nothing.
"""

import os
from pathlib import Path
from typing import Any

from SCons.Script import DefaultEnvironment

KEPT = ("TinyPKC", "FrameworkArduino")

program = DefaultEnvironment()
build_library = program.BuildLibrary.method


def build_or_reuse(env: Any, variant_dir: str, *arguments: Any, **options: Any) -> Any:
    name, folder = Path(variant_dir).name, Path(os.environ["TINYPKC_ARCHIVES"])
    if name in KEPT and (folder / "complete").exists():
        return [env.File(str(folder / env.subst(f"${{LIBPREFIX}}{name}${{LIBSUFFIX}}")))]
    archive = build_library(env, variant_dir, *arguments, **options)
    return env.Install(str(folder), archive) if name in KEPT else archive


if "TINYPKC_ARCHIVES" in os.environ:
    program.AddMethod(build_or_reuse, "BuildLibrary")
