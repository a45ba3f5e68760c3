"""Tells the forms of a key apart by content. File names are never trusted."""

import codecs
import re
from functools import partial
from itertools import islice

from tinypkc import board_format, der
from tinypkc.errors import DamagedKeyError, KeyToolError, NoKeyError
from tinypkc.load import eeprom_dump, jwk, named_numbers, openssh, pem, point, printout
from tinypkc.load.digits import decode_base64, hex_words, is_hex, join_hex
from tinypkc.load.request import Candidate, Request
from tinypkc.load.structures import key_from_der
from tinypkc.load.text import clean_text, describe_character

MAX_KEYS = 32

_READERS = (pem.find, openssh.find, jwk.find, eeprom_dump.find, printout.find, named_numbers.find)
_DER_START = re.compile(rb"\x30(?:[\x81\x82]|[\x00-\x7f](?:\x02|\x30[\x00-\x7f]\x06))")
_BOARD_START = re.compile(board_format.MAGIC + rb"[\x00-\x08]")
_PADDING = b"\0\xff\x1a \t\r\n"  # what editors and block transfers leave after binary data
_LONG_RUN = re.compile(
    r"(?:^|(?<=[\s=:\"']))(?:308[12][0-9A-Fa-f]{28}|30[0-7][0-9A-Fa-f](?:0201|301)[0-9A-Fa-f]{24}|M[A-H][A-Za-z0-9+/](?:CAQ|wE.YH)[A-Za-z0-9+/]{24}|MI[GHI][A-Za-z0-9+/]{29}|LS0tLS1CRUdJTi)"
)


def find_keys(data: bytes, request: Request) -> list[Candidate]:
    """At least one candidate, or an error that says what the input is instead."""
    if found := _binary(data.removeprefix(codecs.BOM_UTF8), request):
        return found
    text = clean_text(data)
    for reader in _READERS:
        if found := list(islice(reader(text, request), MAX_KEYS + 1)):
            if len(found) > MAX_KEYS:
                raise KeyToolError(f"the input holds more than {MAX_KEYS} keys; cut it down to the one that you want")
            return found
    for explain_absence in (pem.explain_absence, jwk.explain_absence, printout.explain_absence):
        explain_absence(text)
    _explain_foreign(data, text)
    return _bare_digits(text, request)


def _binary(data: bytes, request: Request) -> list[Candidate]:
    if _DER_START.match(data):
        return [partial(key_from_der, _trimmed(data, der.declared_size(data) or len(data)), request)]
    if _BOARD_START.match(data):
        return [partial(board_format.decode_key, _trimmed(data, board_format.declared_size(data)))]
    return []


def _trimmed(data: bytes, size: int) -> bytes:
    return data if data[size:].strip(_PADDING) else data[:size]


def _explain_foreign(data: bytes, text: str) -> None:
    if not text.strip():
        raise NoKeyError("the input is empty")
    if "PuTTY-User-Key-File" in text:
        raise NoKeyError("this is a PuTTY key; export it from PuTTYgen as an OpenSSH key")
    if data.startswith((b"PK\3\4", b"\x1f\x8b", b"{\\rtf", b"%PDF")):
        raise NoKeyError("this is an archive or a word processor's document; save the key as plain text")
    if re.match("0[\ufffd\x81\x82\u201a\xe9\xfc]", text):
        raise DamagedKeyError("this is binary DER that was saved as text, which destroys it; copy the original again")


def _bare_digits(text: str, request: Request) -> list[Candidate]:
    """DER, or a whole key file, as hex or base64 without any frame."""
    if array := re.search(r"\{\s{0,80}(0x30\s{0,8},[^{}]*)\}", text):  # as `xxd -i` writes it
        text = array[1]
    text = re.sub(r"(?m)^[ \t]{0,80}#.*", "", text)
    if start := _LONG_RUN.search(text):
        text = text[start.start() :].strip().rstrip("\"';,")
    words = hex_words(text)
    if words and all(map(is_hex, words)):
        digits = join_hex(words)
        if len(digits) % 2 and re.match("308[12]", digits):
            raise DamagedKeyError(f"the hex has an odd number of digits ({len(digits)}): one was lost or added")
        data = bytes.fromhex(digits[: len(digits) & ~1])
        if found := _binary(data, request):
            return found
        if b"-----BEGIN" in data:
            return find_keys(data, request)
        if len(digits) % 2 == 0 and (found := point.find(data)):
            return found
        raise NoKeyError(
            "the hex is neither DER nor a board key: its beginning may be missing. "
            "For bare numbers, write lines such as n = 0x... and e = 0x10001"
        )
    if re.match(r"\s*30[ :]?8[12]", text):
        return _hex_before_text(words, request)
    if re.match(r"\s*(?:M[A-I]|LS0t|VEsB)[A-Za-z0-9+/]{14}", text):
        data = decode_base64(text, "the key")
        return _binary(data, request) or find_keys(data, request)
    raise NoKeyError("no key found: expected PEM, DER, OpenSSH, JWK, hex or what a board prints")


def _hex_before_text(words: list[str], request: Request) -> list[Candidate]:
    """Hex DER that stops being hex: fine if the key is whole by then."""
    count = next(number for number, word in enumerate(words) if not is_hex(word))
    digits = join_hex(words[:count])
    data = bytes.fromhex(digits[: len(digits) & ~1])
    size = der.declared_size(data)
    if size is not None and len(data) >= size:
        return [partial(key_from_der, data[:size], request)]
    stray = next(character for character in words[count] if not is_hex(character))
    position = len(digits) + words[count].index(stray)
    raise DamagedKeyError(f"the hex has {describe_character(stray)} after {position} digits, which is not a hex digit")
