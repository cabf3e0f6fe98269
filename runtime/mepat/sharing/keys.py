"""A lab's key files, and the clinic's choice of whom to trust."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from mepat.core.files import check_free, write_file
from mepat.readers.tables import read_text
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Problem, WrongCall

_KEY = re.compile(r"[0-9a-f]{64}")


def public_key(given: str | os.PathLike[str]) -> str:
    """A key's 64 hex digits, given as such or as the file that holds them."""
    text = os.fspath(given)
    if text and not _KEY.fullmatch(text.lower()):
        text = read_text(Path(text)).strip()
    if not _KEY.fullmatch(text.lower()):
        raise WrongCall(
            f"'{given}' is not a public key. Give the lab's .pub file or its 64 digits."
        )
    return text.lower()


def trust_problems(bundle: Bundle, trust: Collection[str | os.PathLike[str]]) -> Iterator[Problem]:
    keys = [trust] if isinstance(trust, str | os.PathLike) else trust
    if keys and bundle.signer not in {public_key(each) for each in keys}:
        state = f"signed by another key ({bundle.signer})" if bundle.signer else "not signed"
        message = f"the bundle is {state}. Get a signed copy from the lab that you trust."
        yield Problem("untrusted", message)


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
