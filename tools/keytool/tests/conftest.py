import pytest
from keytool_support import ROOT, openssl, run, tinypkc
from peers import cryptopp_program

from tinypkc import EsignKey, load_key


@pytest.fixture(scope="session")
def rsa_pem():
    """A 2048-bit key from OpenSSL, as PKCS #8."""
    return openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:2048")


@pytest.fixture(scope="session")
def rsa_key(rsa_pem):
    return load_key(rsa_pem)


@pytest.fixture(scope="session")
def rsa_file(rsa_pem, tmp_path_factory):
    path = tmp_path_factory.mktemp("keys") / "vendor.pem"
    path.write_bytes(rsa_pem)
    path.chmod(0o600)
    return path


@pytest.fixture(scope="session")
def esign_key():
    return EsignKey.generate(1152)


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, in an empty folder with a space in its name."""
    folder = tmp_path / "my sketch"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return lambda *args: tinypkc(capfd, *args)


@pytest.fixture(scope="session")
def cryptopp():
    """Runs cryptopp_esign.cpp on byte strings, and gives its output."""
    program = cryptopp_program(ROOT / "tools/keytool/tests/cryptopp_esign.cpp")
    return lambda verb, *args: run(program, verb, *(a.hex() if isinstance(a, bytes) else a for a in args)).decode()
