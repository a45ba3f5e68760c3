"""DSA, ElGamal and XTR run the same instructions for every secret, and leave none on the stack."""

import pytest
from calling import slow
from group_keys import group_of, sign
from traces import assert_no_leak

from tinypkc import DsaKey, XtrKey
from tinypkc.schemes.dsa import PrimeGroup
from tinypkc.schemes.xtr import TraceGroup


def keys(scheme, group):
    return [scheme.from_secret(group, x) for x in (1, group.q - 1, group.q // 3)]


@pytest.mark.parametrize(
    ("board", "fields"), [("uno", {}), slow("uno", {"table": 0}), slow("mega", {"method": "pool"})]
)
def test_dsa(board, fields):
    requests = [sign(key, b"abc", format="raw", **fields) for key in keys(DsaKey, group_of(PrimeGroup, 512))]
    assert_no_leak(board, [request | {"seed": bytes([index]) * 32} for index, request in enumerate(requests)])


@pytest.mark.parametrize("board", [slow("uno")])
def test_elgamal(board):
    group = group_of(PrimeGroup, 512)
    request = {"op": "decrypt", "scheme": "elgamal", "method": "raw", "data": 2 * group.encode(group.g)}
    assert_no_leak(board, [request | {"key": key.to_der()} for key in keys(DsaKey, group)])


@pytest.mark.parametrize("board", ["uno"])
def test_xtr(board):
    assert_no_leak(
        board, [{"op": "xtr_public", "key": key.to_der()} for key in keys(XtrKey, group_of(TraceGroup, 171))]
    )
