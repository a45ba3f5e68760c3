"""A signature file: raw bytes, or hex or base64 as a board, a server or a person wrote it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import AnyStr

from tinypkc import der
from tinypkc.errors import BadSignatureError, DamagedKeyError
from tinypkc.load.digits import decode_base64, hex_words, is_hex, join_hex
from tinypkc.load.text import clean_text

_DER_DIGITS = (56, 320)  # from 112-bit curves to 571-bit ones


def load_signature(data: bytes, size: int) -> bytes:
    """The signature's bytes. Text is always longer than `size`, the length of a raw one, so the forms cannot mix."""
    if len(data) <= size:
        return data
    text = clean_text(data)
    words = hex_words(text)
    digits = join_hex(words) if all(map(is_hex, words)) else ""
    if len(digits) != 2 * size and (found := _in_log(text, size) or _long_words(text, 2 * size, 2 * size)):
        return bytes.fromhex(_only(found))
    if len(digits) % 2:
        raise BadSignatureError(f"the signature has an odd number of hex digits ({len(digits)})")
    if digits:
        return bytes.fromhex(digits)
    if re.fullmatch(r"[\w\s+/=-]+", text, re.ASCII) and len(re.sub(r"[\s=]", "", text)) == (4 * size + 2) // 3:
        return decode_base64(text.replace("=", ""), "the signature")
    raise BadSignatureError(f"the file is not a signature of {size} bytes in raw, hex or base64 form")


def load_der_signature(data: bytes) -> bytes | None:
    """A sequence of two numbers, if the file is one as bytes, hex or base64, or has one in hex on some line."""
    found = set()
    for reading in _readings(data):
        with suppress(DamagedKeyError):
            if der.tags(der.elements(reading)) == [der.INTEGER] * 2:
                found.add(reading)
    return _only(found) if found else None


def _only(found: set[AnyStr]) -> AnyStr:
    if len(found) > 1:
        raise BadSignatureError(f"the file holds {len(found)} different signatures; keep one")
    return next(iter(found))


def _long_words(text: str, least: int, most: int) -> set[str]:
    """Words of so many hex digits, wherever they stand: `openssl dgst -r` puts the file's name after its own."""
    return {word for word in re.findall(r"\w+", text.lower()) if least <= len(word) <= most and is_hex(word)}


def _readings(data: bytes) -> Iterator[bytes]:
    yield data
    text = clean_text(data)
    for part in (text, *text.split("\n")):
        words = hex_words(part.replace("=", " "))
        with suppress(ValueError):
            yield bytes.fromhex(join_hex(words[_hex_tail(words) :]))
    yield from (bytes.fromhex(word) for word in _long_words(text, *_DER_DIGITS) if len(word) % 2 == 0)
    with suppress(DamagedKeyError):
        yield decode_base64(text, "the signature")


def _hex_tail(words: list[str]) -> int:
    """Where the words start to be all hex."""
    return next((number + 1 for number in reversed(range(len(words))) if not is_hex(words[number])), 0)


def _in_log(text: str, size: int) -> set[str]:
    """Runs of hex of just the right length, each starting at a line or after a label and ending with a line."""
    runs = [""]
    for line in text.lower().split("\n"):
        words = hex_words(line.replace("=", " "))
        tail = _hex_tail(words)
        if tail or not words or len(runs[-1]) >= 2 * size:
            runs.append("")
        runs[-1] += join_hex(words[tail:])
    return {run for run in runs if len(run) == 2 * size}
