import json
import subprocess
import sys

import pytest
from intelhex import IntelHex

from tools.bench import images
from tools.dev import simulator
from tools.dev.paths import ROOT


def bench(*options):
    command = [sys.executable, ROOT / "dev", "bench", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=1200, check=False)


def test_results_with_flash_and_ram(tmp_path):
    run = bench("--board", "uno", "--only", "esign.token/1152,esign.ver*/1152", "--json", tmp_path / "my run.json")
    assert run.returncode == 0, run.stderr
    saved = json.loads((tmp_path / "my run.json").read_text())
    assert (saved["format"], saved["board"], saved["source"], saved["clock_hz"]) == (1, "uno", "simulator", 16_000_000)
    token, verify = saved["results"]
    assert (token["id"], verify["id"]) == ("esign.token/1152", "esign.verify/1152")
    assert len(token["samples"]) == 16
    assert token["cycles"] == pytest.approx(sum(token["samples"]) / 16, abs=1)
    for result in (token, verify):
        assert result["ok"] is True
        assert 3 * 144 < result["ram"] < 2048
        assert 3000 < result["flash"] < 32256


def test_compare_fails_on_a_regression_only(tmp_path):
    old = tmp_path / "old.json"
    options = ("--only", "int.mul/256")
    assert bench(*options, "--json", old).returncode == 0
    assert bench(*options, "--compare", old).returncode == 0
    saved = json.loads(old.read_text())
    saved["results"][0]["cycles"] *= 0.9
    old.write_text(json.dumps(saved))
    run = bench(*options, "--compare", old)
    assert run.returncode == 1
    assert "int.mul/256: cycles rose" in run.stderr


def test_an_unknown_id_fails():
    run = bench("--only", "nothing/1")
    assert (run.returncode, run.stderr) == (1, "nothing/1: no such benchmark\n")


@pytest.mark.parametrize("option", ["--repeats=1.5", "--repeats=1001", "--tolerance=", "--tolerance=nan", "--baud=0"])
def test_a_bad_number_is_refused(option):
    run = bench("--only", "int.mul/256", option)
    assert run.returncode == 2 and run.stderr.startswith(option.partition("=")[0] + " is a")


def test_a_damaged_key_gives_a_failure_and_no_time(tmp_path):
    built = images.build("uno", "esign")
    image = IntelHex(str(built.image))
    private_key = image.tobinstr().index(b"TK\x01\x05")
    image[private_key + 200] ^= 1  # In the middle of p.
    image.write_hex_file(str(tmp_path / "damaged.hex"))
    command = [*simulator.command(built.board, tmp_path / "damaged.hex"), "--until", " end "]
    output = subprocess.run(command, input="run esign.sign/1152\n", capture_output=True, text=True, check=True).stdout
    assert "fail id=esign.sign/1152 reason=" in output
    assert "cycles" not in output


@pytest.mark.parametrize("board", ["native", *(pytest.param(name, marks=pytest.mark.full) for name in ("uno", "mega"))])
def test_every_benchmark_is_right(board, tmp_path):
    run = bench("--board", board, "--repeats", 1, "--json", tmp_path / "run.json")
    assert run.returncode == 0, run.stderr
    saved = json.loads((tmp_path / "run.json").read_text())
    assert len(saved["results"]) > 70
    assert all(result["ok"] and result["cycles"] > 0 for result in saved["results"])
    assert board == "uno" or not saved["skipped"]
