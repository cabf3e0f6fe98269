"""Signing a bundle's file."""

from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from mepat.batches.requests import AnyPath
from mepat.core.files import check_free, write_file
from mepat.core.loading import checked_bundle
from mepat.readers.tables import read_text
from mepat_protocol import signature
from mepat_protocol.document import read_bytes
from mepat_protocol.errors import MepatError


def sign(
    bundle: AnyPath, key: AnyPath, output: AnyPath | None = None, *, force: bool = False
) -> str:
    """Sign a valid bundle, in place or as `output`; returns the public key."""
    source, private = Path(bundle), _private_key(Path(key))
    public, data = private.public_key().public_bytes_raw().hex(), read_bytes(source)
    earlier = checked_bundle(data, str(source)).signer
    if output is not None:
        check_free(Path(output), force=force, inputs=[source, Path(key)])
    elif earlier not in (None, public) and not force:
        raise MepatError(f"{source} is signed with another key. Add --force to replace that.")
    write_file(Path(output or source), signature.sign(data, private))
    return public


def _private_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = load_pem_private_key(read_text(path).encode(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise MepatError(f"{path}: not a private key. Give the .key file of `mepat keygen`.")
    return key
