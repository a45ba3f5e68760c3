"""A bare EC point, as a board, WebCrypto or micro-ecc gives it. Lying on a named curve is what tells the curve."""

from tinypkc.errors import NoKeyError
from tinypkc.key import Key
from tinypkc.load.request import Candidate
from tinypkc.named_curves import named_curves
from tinypkc.schemes.ec import EcKey


def find(data: bytes) -> list[Candidate]:
    """From x and y, with or without the 04 of SEC 1."""
    curves = [named.curve for named in named_curves()]
    keys = [
        EcKey(curve, curve.decode_point(b"\4" + data[-2 * curve.size :]))
        for curve in curves
        if len(data) == 2 * curve.size + (data[:1] == b"\4" and len(data) % 2)
    ]
    found = [_candidate(key) for key in keys if key.curve.contains(key.point)]
    if not found and keys and len(data) % 2:
        raise NoKeyError("this looks like an EC point, but lies on no named curve; give it as PEM with its parameters")
    if not found and data[:1] in (b"\2", b"\3") and any(len(data) == 1 + curve.size for curve in curves):
        raise NoKeyError("this looks like a compressed EC point, which tells no curve; give it uncompressed")
    return found


def _candidate(key: Key) -> Candidate:
    return lambda: key
