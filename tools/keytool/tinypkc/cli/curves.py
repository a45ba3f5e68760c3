"""The curve of a new EC key."""

import argparse
import os

from tinypkc import files
from tinypkc.errors import KeyToolError
from tinypkc.load import MAX_INPUT
from tinypkc.load.parameters import load_curve
from tinypkc.named_curves import curve_named
from tinypkc.schemes.ec import DEFAULT_CURVE, EcKey


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--curve", help=f"EC: a name, or a file with a key or EC PARAMETERS of any curve (default: {DEFAULT_CURVE})"
    )


def generate_key(args: argparse.Namespace) -> EcKey | None:
    """None unless a curve was chosen."""
    if args.curve is None:
        return None
    others = (args.bits, args.exponent, args.order_bits, args.parameters)
    if args.scheme != EcKey.scheme or any(other is not None for other in others):
        raise KeyToolError("--curve goes with `generate ec`, and with no option for another size or group")
    try:
        curve = curve_named(args.curve)
    except KeyToolError:
        if not os.path.isfile(args.curve):
            raise
        curve = load_curve(files.read_limited(args.curve, MAX_INPUT))
    curve.check()
    return EcKey.generate_on(curve)
