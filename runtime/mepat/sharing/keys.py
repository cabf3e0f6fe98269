"""A lab's key files."""

import os
from pathlib import Path

from mepat.core.files import check_free, write_file


def keygen(name: str | os.PathLike[str], *, force: bool = False) -> tuple[Path, Path]:
    """Write NAME.key, which only its owner can read, and NAME.pub."""
    from cryptography.hazmat.primitives import serialization as form
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    stem = os.fspath(name).removesuffix(".key")
    private, public = Path(f"{stem}.key"), Path(f"{stem}.pub")
    for path in (private, public):
        check_free(path, force=force)
    key = Ed25519PrivateKey.generate()
    secret = key.private_bytes(form.Encoding.PEM, form.PrivateFormat.PKCS8, form.NoEncryption())
    write_file(private, secret, mode=0o600)
    write_file(public, key.public_key().public_bytes_raw().hex() + "\n")
    return private, public
