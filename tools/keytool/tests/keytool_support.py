import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tinypkc.cli import main

ROOT = Path(__file__).resolve().parents[3]


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def run(program, *args, data=b""):
    done = subprocess.run([need(program), *map(str, args)], input=data, capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


def openssl(*args, data=b""):
    return run("openssl", *args, data=data)


def tinypkc(capfd, *args):
    try:
        status = main([str(arg) for arg in args])
    except SystemExit as stop:
        status = stop.code
    out, err = capfd.readouterr()
    return SimpleNamespace(status=status, out=out, err=err)
