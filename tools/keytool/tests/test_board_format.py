import hashlib
import zlib

import pytest
import vector_files
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from tinypkc import KeyToolError, RsaKey, decode_key, encode_key, load_key


def field(tag, value, size=None):
    size = size or (value.bit_length() + 7) // 8
    return bytes([tag]) + size.to_bytes(2, "big") + value.to_bytes(size, "big")


def assemble(key_type, bits, public, rest=b""):
    size = 20 + len(public) + len(rest)
    body = b"TK\x01" + bytes([key_type]) + size.to_bytes(2, "big") + bits.to_bytes(2, "big")
    body += hashlib.sha256(bytes([key_type // 2]) + public).digest()[:8] + public + rest
    return body + zlib.crc32(body).to_bytes(4, "big")


def test_rsa_bytes_follow_the_document(rsa_pem):
    k = load_pem_private_key(rsa_pem, None).private_numbers()
    public = field(1, k.public_numbers.n) + field(2, 65537)
    private = field(0x41, k.p) + field(0x42, k.q)
    private += field(0x43, k.dmp1, 128) + field(0x44, k.dmq1, 128) + field(0x45, k.iqmp, 128)
    key = load_key(rsa_pem)
    assert encode_key(key) == assemble(3, 2048, public, private)
    assert encode_key(key.public()) == assemble(2, 2048, public)
    assert decode_key(assemble(3, 2048, public, private)) == key


@pytest.mark.parametrize("bits", [1023, 1536, 2046])
def test_esign_bytes_follow_the_document(bits):
    text = vector_files.read(f"cryptopp/esig{bits}.dat").encode()
    key = load_key(text)
    assert key.to_der() == bytes.fromhex(text.decode())
    private = field(0x41, key.p) + field(0x42, key.q) + field(0x45, pow(key.q, -1, key.p), (bits // 3 + 7) // 8)
    expected = assemble(5, bits, field(1, key.n) + field(2, key.e), private)
    assert encode_key(key) == expected
    assert decode_key(expected) == key


def test_constants_do_not_change_the_key(rsa_pem):
    key = load_key(rsa_pem).public()
    assert decode_key(encode_key(key, constants=True)) == key
    assert decode_key(assemble(2, 2048, field(1, key.n) + field(2, key.e), field(0xF0, 0x0108))) == key


def test_every_changed_byte_and_every_truncation_is_refused(rsa_pem):
    data = encode_key(load_key(rsa_pem).public())
    for i in range(len(data)):
        for damaged in (data[:i], data[:i] + bytes([data[i] ^ 0x10]) + data[i + 1 :]):
            with pytest.raises(KeyToolError):
                decode_key(damaged)


N = (1 << 1023) + 1155  # the first prime of 1024 bits


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (assemble(2, 1024, field(1, N)), "lacks field 0x02"),
        (assemble(3, 1024, field(1, N) + field(2, 3)), "lacks field 0x41"),
        (assemble(2, 1024, field(2, 3) + field(1, N)), "out of order"),
        (assemble(2, 1024, field(1, N) + field(2, 3)[:-1]), "last field"),
        (assemble(2, 1024, field(1, N, 129) + field(2, 3)), "inconsistent"),
        (assemble(2, 1023, field(1, N) + field(2, 3)), "size or fingerprint"),
        (assemble(200, 1024, field(1, N) + field(2, 3)), "scheme 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_right_checksum_does_not_excuse_wrong_fields(data, cause):
    with pytest.raises(KeyToolError, match=cause):
        decode_key(data)


def test_a_bad_key_is_encoded_only_on_request():
    with pytest.raises(KeyToolError, match="even"):
        encode_key(RsaKey(N + 1, 3))
    assert encode_key(RsaKey(N + 1, 3), check=False) == assemble(2, 1024, field(1, N + 1) + field(2, 3))
