"""The dashboard's npm packages."""

import functools
import shutil

from tools.dev import system_packages
from tools.dev.digests import digest, files_under
from tools.dev.paths import DASHBOARD, WORK
from tools.dev.process import check, locked, say


def npm() -> str:
    system_packages.ensure("nodejs", "npm")
    return shutil.which("npm") or "npm"  # The full name, since on Windows it is npm.cmd.


def ensure_modules() -> None:
    stamp = DASHBOARD / "node_modules" / f".installed-{digest([DASHBOARD / 'package-lock.json'])}"
    with locked(WORK / "npm.lock"):
        if not stamp.exists():
            command = [npm(), "ci", "--no-audit", "--no-fund", "--prefer-offline"]
            say("Installing the dashboard's npm packages")
            check(command, cwd=DASHBOARD)
            stamp.touch()


@functools.cache
def ensure_built() -> None:
    """Bundles the dashboard's programs into dashboard/build, if a source has changed."""
    ensure_modules()
    sources = digest([DASHBOARD / "build.mjs", DASHBOARD / "package-lock.json", *files_under(DASHBOARD / "src")])
    stamp = DASHBOARD / "build" / ".built"
    with locked(WORK / "npm.lock"):
        if not stamp.exists() or stamp.read_text() != sources:
            check([npm(), "run", "build"], cwd=DASHBOARD)
            stamp.write_text(sources)
