"""Both scalar multiplications run the same instructions for every scalar, and leave none behind."""

import random

import pytest
from calling import slow
from ec_cases import agree, key_der
from traces import SEED, assert_no_leak

from tinypkc.named_curves import curve_named

# From a key in an Uno's flash. test_operations.py has the other methods, on a Mega.
RUNS = [("uno", "sect163k1", True), slow("uno", "sect163k1", False)]
RUNS += [slow("uno", name, False) for name in ("secp160r1", "secp256r1", "secp256k1")]


@pytest.mark.parametrize(("board", "name", "blind"), RUNS)
@pytest.mark.parametrize("op", ["agree", slow("keygen")])
def test_scalar_multiplication(board, name, blind, op):
    curve = curve_named(name)
    n, more = curve.order, {"seed": SEED, "blind": blind}

    def request(d):
        if op == "agree":
            return agree(key_der(name, curve.base, d), curve.encode_point(curve.base), **more)
        return {"op": "keygen", "scheme": "ec", "curve": name, "scalar": d.to_bytes(curve.order_size, "big"), **more}

    scalars = [random.Random(name).randrange(n), 1, 1 << 100, (1 << n.bit_length() - 1) - 1, n - 1]
    assert_no_leak(board, [request(d) for d in scalars])
