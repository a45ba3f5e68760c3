"""EEPROM images for a programmer: docs/storage-format.md. Each holds a seed and at most a key, never tokens."""

import io
import secrets
import zlib

from intelhex import IntelHex

from tinypkc.board_format import encode_key
from tinypkc.errors import KeyToolError
from tinypkc.key import Key

EEPROM_SIZES = {"uno": 1024, "nano": 1024, "leonardo": 1024, "mega": 4096}
MAX_EEPROM_SIZE = 1 << 16
SEED_SIZE = 32
SEED_ADDRESS, SEED_AREA_SIZE = 0, 76
KEY_ADDRESS = SEED_ADDRESS + SEED_AREA_SIZE

SEED_RECORD, KEY_RECORD = 0x51, 0x61
_RECORD_OVERHEAD = 6


def fresh_seed() -> bytes:
    """There is no way to choose a seed: two boards with the same one can give away their keys."""
    return secrets.token_bytes(SEED_SIZE)


def with_checksum(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(4, "big")


def eeprom_image(
    key: Key | None, size: int, *, seed_address: int = SEED_ADDRESS, key_address: int = KEY_ADDRESS
) -> bytes:
    """The whole EEPROM, so that programming it also removes older copies and tokens."""
    if not SEED_AREA_SIZE <= size <= MAX_EEPROM_SIZE:
        raise KeyToolError(f"an EEPROM has {SEED_AREA_SIZE} to {MAX_EEPROM_SIZE} bytes, not {size}")
    if not 0 <= seed_address <= size - SEED_AREA_SIZE:
        raise KeyToolError(f"the seed's {SEED_AREA_SIZE} bytes do not fit at address {seed_address} of {size}")
    image = bytearray(b"\xff" * size)
    _put_record(image, seed_address, SEED_RECORD, fresh_seed())
    if key is not None:
        if not 0 <= key_address < size or seed_address <= key_address < seed_address + SEED_AREA_SIZE:
            raise KeyToolError(f"the key's address, {key_address}, is outside the EEPROM or inside the seed's area")
        end = seed_address if key_address < seed_address else size
        _put_record(image, key_address, KEY_RECORD, stored_key(key, end - key_address - _RECORD_OVERHEAD))
    return bytes(image)


def stored_key(key: Key, room: int) -> bytes:
    """Without precomputed constants: EEPROM is scarce, and a smaller key can be kept in two copies."""
    data = encode_key(key)
    if len(data) > room:
        raise KeyToolError(
            f"a {key} takes {len(data)} bytes, and the EEPROM has room for {max(room, 0)}; "
            "`tinypkc header` puts a key in flash instead"
        )
    return data


def intel_hex(image: bytes) -> str:
    records = IntelHex()
    records.frombytes(image)
    text = io.StringIO()
    records.write_hex_file(text)
    return text.getvalue()


def _put_record(image: bytearray, address: int, kind: int, content: bytes) -> None:
    record = with_checksum(bytes([kind, 0]) + content)
    image[address : address + len(record)] = record
