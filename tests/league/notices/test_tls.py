import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from league.notices import posting
from league.notices.failures import Down
from tests.league.notices.receivers import Receiver, allow_loopback

HOST = "hooks.example.com"


def write_certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={HOST}")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    ).add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), critical=False)
    pem = serialization.Encoding.PEM
    path.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + builder.sign(key, hashes.SHA256()).public_bytes(pem)
    )


@pytest.fixture
def secure(tmp_path, settings, monkeypatch):
    """A receiver to which every name resolves. Its certificate is not yet trusted."""
    receiver = Receiver()
    receiver.certificate = tmp_path / "certificate.pem"
    write_certificate(receiver.certificate)
    receiver.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    receiver.tls.load_cert_chain(receiver.certificate)
    allow_loopback(settings)
    loopback = [(0, 0, 0, "", ("127.0.0.1", receiver.port))]
    monkeypatch.setattr(posting, "getaddrinfo", lambda *arguments, **options: loopback)
    posting._tls.cache_clear()
    with receiver:
        yield receiver
    posting._tls.cache_clear()


def test_a_certificate_must_be_for_the_name_and_not_just_the_address(secure, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
    assert posting.post(f"https://{HOST}:{secure.port}/a?sig=b%2Fc", b"{}", {}).status == 200
    with pytest.raises(Down, match="certificate"):
        posting.post(f"https://other.example.com:{secure.port}/", b"{}", {})
    (post,) = secure.attempts
    assert (post.path, post.headers["Host"]) == ("/a?sig=b%2Fc", f"{HOST}:{secure.port}")


def test_a_certificate_that_nobody_vouches_for_is_refused(secure):
    with pytest.raises(Down, match="certificate"):
        posting.post(f"https://{HOST}:{secure.port}/", b"{}", {})
    assert secure.attempts == []
