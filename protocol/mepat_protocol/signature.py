"""Ed25519 signatures over a bundle's digest. A public key is written as 64 hex digits."""

import base64
from typing import TYPE_CHECKING

from lxml.builder import E

from mepat_protocol.document import digest, parse, serialise

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def _message(bundle_digest: str) -> bytes:
    return f"mepat-bundle-sha256:{bundle_digest}".encode()


def public_key(private: "Ed25519PrivateKey") -> str:
    """The public half of a key, as 64 hex digits."""
    return private.public_key().public_bytes_raw().hex()


def holds(key: str, signature: bytes, bundle_digest: str) -> bool:
    """Whether `signature` is that of the public `key` over the digest."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public.verify(signature, _message(bundle_digest))
    except InvalidSignature:
        return False
    return True


def sign(data: bytes, private: "Ed25519PrivateKey") -> bytes:
    """The bundle in `data`, signed in place of any earlier signature."""
    root = parse(data)
    for earlier in root.findall("signature"):
        root.remove(earlier)
    value = base64.b64encode(private.sign(_message(digest(root)))).decode()
    element = E.signature(value, key=public_key(private))
    root[-1].tail, element.tail = "\n  ", "\n"
    root.append(element)
    return serialise(root)
