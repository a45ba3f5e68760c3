"""Runs Unity suites through `pio test`, on the host and on simulated boards."""

import functools
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tools.dev import archives, firmware, pio, simulator, unity
from tools.dev.boards import BOARDS, CHECKED_HOSTS, Board
from tools.dev.paths import WORK
from tools.dev.process import capture
from tools.dev.steps import Outcome, Step
from tools.dev.suites import Suite

# The slowest come first, so that the cores finish together.
DEFAULT_BOARDS = ("mcs51", "uno", "mega", *CHECKED_HOSTS)


def lanes(suites: Sequence[Suite], boards: Sequence[str], *, full: bool) -> list[list[Step]]:
    """`boards` are environments or families; none means all."""
    names = [name for asked in boards for name in (CHECKED_HOSTS if asked == "native" else [asked])] or DEFAULT_BOARDS
    return [
        [
            Step(f"{suite.name} on {board.name}", functools.partial(_run, suite, board))
            for suite in suites
            if board.family in suite.boards and (full or board.family not in suite.full_only)
        ]
        for board in (BOARDS[name] for name in names)
    ]


def _run(suite: Suite, board: Board) -> Outcome:
    unity.ensure()
    reported: list[dict[str, Any]] = []

    def run(variables: dict[str, str], built: Path) -> archives.Result:
        variables["TINYPKC_SIMULATOR"] = "\n".join(simulator.command(board, built / firmware.image_name(board)))
        report = WORK / f"{board.name}-report.json"
        report.unlink(missing_ok=True)
        options = ["-v", "--without-uploading", "--environment", board.name, "--filter", suite.name]
        result = capture([*pio.COMMAND, "test", *options, "--json-output-path", report], env=variables)
        reported.extend(json.loads(report.read_text())["test_suites"] if report.exists() else [])
        return result

    result = archives.run(board, run)
    statuses = Counter(case["status"] for entry in reported for case in entry["test_cases"])
    failed = statuses["FAILED"] + statuses["ERRORED"] or int(result.returncode != 0)
    output = result.stdout.partition("= SUMMARY =")[0].rstrip("=\n")
    ignored = "\n".join(line for line in output.splitlines() if ":IGNORE" in line)
    return Outcome(statuses["PASSED"], failed, statuses["SKIPPED"], output, ignored)
