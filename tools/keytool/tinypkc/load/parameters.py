"""A curve, or the parameters of DSA, ElGamal and XTR, from a file of their own or from any key that has them."""

import re

from cryptography.hazmat import asn1

from tinypkc import der
from tinypkc.curve import Curve
from tinypkc.errors import DamagedKeyError, UnsupportedKeyError
from tinypkc.load import load_key
from tinypkc.load.digits import decode_base64, hex_words, is_hex, join_hex
from tinypkc.load.text import clean_text
from tinypkc.named_curves import curve_from_der
from tinypkc.schemes import SCHEMES
from tinypkc.schemes.ec import EcKey
from tinypkc.schemes.subgroup import Group, SubgroupKey

_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9. ]{1,20} PARAMETERS)-----([^-]*)-----END \1-----")
_MAX_NUMBERS = 4
_CURVE_BLOCK = re.compile(r"BEGIN EC PARAMETERS-+([^-]+)-+END")
_CURVE_DER = re.compile(rb"\x06|\x30(?:\x81|\x82.)?.\x02\x01\x01\x30", re.DOTALL)


def load_parameters(data: bytes, scheme: type[SubgroupKey]) -> Group:
    """The checked parameters, from PEM, DER or hex."""
    group = _read(data, scheme)
    if group is None:
        key = load_key(data, scheme=scheme.scheme)
        assert isinstance(key, SubgroupKey)
        return key.group
    group.check()
    return group


def _read(data: bytes, scheme: type[SubgroupKey]) -> Group | None:
    if der.declared_size(data) != len(data):
        text = clean_text(data)
        if block := _BLOCK.search(text):
            return _from_block(block[1], decode_base64(block[2], f"the {block[1]} block"), scheme)
        words = hex_words(text)
        digits = join_hex(words) if all(map(is_hex, words)) else ""
        data = bytes.fromhex(digits[: len(digits) & ~1])
        if der.declared_size(data) is None:
            return None
    members = der.elements(data)
    if len(members) > _MAX_NUMBERS or set(der.tags(members)) != {der.INTEGER}:
        return None
    return scheme.group_from_numbers(der.integers(members))


def _from_block(label: str, data: bytes, scheme: type[SubgroupKey]) -> Group:
    for labelled in SCHEMES:
        if not issubclass(labelled, SubgroupKey) or labelled.group_type is not scheme.group_type:
            continue
        if labelled.parameters_label == label:
            # X9.42 may append a cofactor and the seed of the search.
            members = der.elements(data)
            return labelled.group_from_numbers(der.integers(members[:3] if labelled.oids else members))
    raise UnsupportedKeyError(f"a {label} block does not serve {scheme.title}; it takes {scheme.parameters_label}")


def load_curve(data: bytes) -> Curve:
    """The unchecked curve of EC PARAMETERS, as PEM or DER, or of a key."""
    if block := _CURVE_BLOCK.search(clean_text(data)):
        data = decode_base64(block[1], "the EC PARAMETERS block")
    elif not _CURVE_DER.match(data):
        key = load_key(data, scheme=EcKey.scheme)
        assert isinstance(key, EcKey)
        return key.curve
    try:
        return curve_from_der(asn1.decode_der(asn1.TLV, data))
    except ValueError as error:
        raise DamagedKeyError("the EC parameters are truncated or damaged") from error
