"""./dev call on requests that are malformed, unsupported or interactive."""

import hashlib
import hmac
import json
import random
import subprocess

import pytest
from calling import call, call_lines, check, command

from tinypkc import der
from tools.dev.call.service import MAX_LINE

GOOD = {"op": "hash", "hash": "sha256", "msg": "616263"}
GOOD_REPLY = {"status": "ok", "digest": hashlib.sha256(b"abc").hexdigest()}


def test_each_malformed_line_gets_an_error_and_the_next_is_served():
    changes = [{"op": "nothing"}, {"op": 1}, {"op": ["hash"]}, {"hash": "md5"}, {"msg": None}, {"msg": 5}]
    changes += [{"msg": text} for text in ("abc", "zz", "0x00", "00 11", "00\n", "\u0661\u0662")]
    changes += [{"length": value} for value in (-1, "20", 1.5, True, 1 << 70)]
    changes += [{"workspace": "much"}, {"op": "sign"}, {"op": "sign", "scheme": {}}, {"op": "drbg", "additional": 1}]
    lines = [b"", b"{", b"[]", b"null", b"{}", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 10_000]
    lines += [json.dumps(GOOD | change).encode() for change in changes]
    replies = call_lines("native64", b"".join(line + b"\n" + json.dumps(GOOD).encode() + b"\r\n" for line in lines))
    assert replies[1::2] == [GOOD_REPLY] * len(lines)
    for line, reply in zip(lines, replies[::2], strict=True):
        assert reply["status"] == "TPKC_ERR_ARGUMENT" and reply["detail"], line[:80]


def test_a_key_that_has_no_bytes_for_a_board_gets_an_error_and_the_next_is_served():
    keys = [der.encode_integers([p * p * q, 1024, p, q]) for p, q in ((7, 7), (0, 1))]
    requests = [{"op": "sign", "scheme": "esign", "hash": "sha256", "key": key, "msg": ""} for key in keys]
    check("native64", [*((request, {"status": "TPKC_ERR_KEY_FORMAT"}) for request in requests), (GOOD, GOOD_REPLY)])


def test_a_line_past_the_limit_is_refused_and_the_last_needs_no_line_end():
    replies = call_lines("native64", b" " * 2 * MAX_LINE + b"\n" + json.dumps(GOOD).encode())
    assert [reply["status"] for reply in replies] == ["TPKC_ERR_LENGTH", "ok"]


def test_an_operation_that_a_scheme_lacks_is_unsupported():
    assert call("native64", [{"op": "sign", "scheme": "xtr"}])[0]["status"] == "unsupported"


@pytest.mark.parametrize("board", ["uno"])
def test_what_a_board_cannot_hold_is_unsupported_but_messages_stream(board):
    message = random.Random(1).randbytes(70_000)
    too_much = {"op": "mgf1", "hash": "sha256", "seed": "00"}
    check(
        board,
        [
            (too_much | {"length": 3000}, {"status": "unsupported"}),
            (too_much | {"length": 65536 + 16}, {"status": "unsupported"}),
            (too_much | {"seed": bytes(3000)}, {"status": "unsupported"}),
            (GOOD | {"msg": message}, {"digest": hashlib.sha256(message).digest()}),
        ],
    )


@pytest.mark.parametrize("board", ["native", "uno", "mega", "mcs51"])
def test_a_reply_comes_before_the_next_request(board):
    exchanges = [
        ({"op": "hmac", "hash": "sha1", "key": "ff0a", "msg": ""}, "tag", hmac.digest(b"\xff\n", b"", "sha1")),
        ({"op": "mgf1", "hash": "sha1", "seed": "0d"}, "data", hashlib.sha1(b"\r\0\0\0\0").digest()),
    ]
    with subprocess.Popen(command(board), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for request, field, expected in exchanges:
            print(json.dumps(request), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline()) == {"status": "ok", field: expected.hex()}
    assert process.returncode == 0
