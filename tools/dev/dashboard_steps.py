"""The dashboard's own npm scripts, as steps."""

import functools

from tools.dev import node, system_packages
from tools.dev.paths import DASHBOARD
from tools.dev.process import capture
from tools.dev.steps import Outcome, Step, count, outcome_of


def script(name: str, script_name: str) -> Step:
    return Step(name, functools.partial(_run_script, script_name))


def tests(*, full: bool) -> Step:
    return Step("dashboard", functools.partial(_run_tests, full))


def _command(script_name: str) -> list[str]:
    node.ensure_modules()
    return [node.npm(), "--prefix", str(DASHBOARD), "run", "--silent", script_name]


def _run_script(script_name: str) -> Outcome:
    return outcome_of(_command(script_name))


def _run_tests(full: bool) -> Outcome:
    if system_packages.has_apt():
        system_packages.ensure("avrdude", "chromium", "socat", "udev")
    result = capture(_command("test:full" if full else "test"))
    passed, failed, skipped = (
        count(rf"^\S (?:{word}) (\d+)$", result.stdout) for word in ("pass", "fail|cancelled", "skipped")
    )
    notes = "\n".join(line for line in result.stdout.splitlines() if "# SKIP" in line)
    return Outcome(passed, failed or int(result.returncode != 0), skipped, result.stdout, notes)
