"""A lab's key files, and signing a bundle with them."""

from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from mepat.core.files import check_free, write_file
from mepat.core.loading import checked_bundle
from mepat.core.options import AnyPath
from mepat.readers.tables import read_text
from mepat_protocol import signature
from mepat_protocol.document import read_bytes
from mepat_protocol.errors import MepatError


def keygen(name: AnyPath, *, force: bool = False) -> tuple[Path, Path]:
    """Write NAME.key, which only its owner can read, and NAME.pub; returns their paths."""
    stem = str(Path(name)).removesuffix(".key")
    private, public = Path(f"{stem}.key"), Path(f"{stem}.pub")
    for path in (private, public):
        check_free(path, force=force)
    key = Ed25519PrivateKey.generate()
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    write_file(private, secret, private=True)
    write_file(public, signature.public_key(key) + "\n")
    return private, public


def sign(
    bundle: AnyPath, key: AnyPath, output: AnyPath | None = None, *, force: bool = False
) -> str:
    """Sign a valid bundle, in place or as `output`; returns the public key."""
    source, private = Path(bundle), _private_key(Path(key))
    public, data = signature.public_key(private), read_bytes(source)
    earlier = checked_bundle(data, str(source)).signer
    if output is not None:
        check_free(Path(output), force=force, inputs=[source, Path(key)])
    elif earlier not in (None, public) and not force:
        raise MepatError(f"{source} is signed with another key.", "Add {force} to replace that.")
    write_file(Path(output or source), signature.sign(data, private))
    return public


def _private_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = load_pem_private_key(read_text(path).encode(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise MepatError(f"{path}: not a private key.", "Give the .key file of `mepat keygen`.")
    return key
