"""The installation's Ed25519 key, and the fingerprints by which people tell keys apart."""

import hashlib
import os
import re

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from foundation.installation import data_directory, kept_secret

WHAT_IT_PROVES = (
    "An intact seal shows that no file in the pack has changed since the holder of this key sealed it, that each "
    "quote from a page that it holds stands at its pin in the extracted text, and that the findings follow from the "
    "readings by the rulebook."
)
WHAT_IT_DOES_NOT_PROVE = (
    "It does not prove that a tenant really signed a certificate, that the text was extracted or read correctly, "
    "that the rent roll is right, that no certificate was left out, or when the pack was made: the time is the "
    "issuer's own word. Anyone can seal a pack, so it says who issued this one only if you have their key's "
    "fingerprint from them by another route. The workbook and the memo are shown to be unchanged, and are not "
    "compared with the findings as the CSV is."
)


class NotAKey(ValueError):
    """The message says what was expected."""


def installation_key() -> Ed25519PrivateKey:
    """Made on first use. Machines that serve one installation share it through ESTOPPEL_SIGNING_KEY."""
    secret = os.environ.get("ESTOPPEL_SIGNING_KEY", "").strip()
    if not secret:
        data_directory().mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = kept_secret(data_directory() / "signing-key")
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(secret.encode()).digest())


def public_pem(key: Ed25519PublicKey) -> bytes:
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


def load_public_key(pem: bytes) -> Ed25519PublicKey:
    try:
        key = serialization.load_pem_public_key(pem)
    except (ValueError, UnsupportedAlgorithm):
        raise NotAKey("This is not a public key in PEM form.") from None
    if not isinstance(key, Ed25519PublicKey):
        raise NotAKey("This is not an Ed25519 key.")
    return key


def fingerprint_of(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()


def fingerprint_in(text: str) -> str:
    """Of a public key, or a fingerprint as someone copied it: any case, with spaces or colons."""
    if pem := re.search(r"-----BEGIN.*-----", text, re.DOTALL):
        return fingerprint_of(load_public_key(pem[0].encode(errors="replace")))
    digits = re.sub(r"[\s:-]", "", text.lower()).removeprefix("sha256")
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise NotAKey("Give the issuer's public key, or all 64 characters of its fingerprint.")
    return digits
