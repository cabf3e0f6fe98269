"""A lab's key files, and the clinic's choice of whom to trust."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from mepat.inputs.tables import read_text
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import InvalidBundle, Problem, WrongCall

_KEY = re.compile(r"[0-9a-f]{64}")


def public_key(given: str | os.PathLike[str]) -> str:
    """A key's 64 hex digits, given as such or as the file that holds them."""
    text = os.fspath(given)
    if not _KEY.fullmatch(text.lower()):
        text = read_text(Path(text)).strip()
    if not _KEY.fullmatch(text.lower()):
        raise WrongCall(f"{given}: not a public key. Give the lab's .pub file or its 64 digits.")
    return text.lower()


def check_signer(bundle: Bundle, trust: Collection[str | os.PathLike[str]]) -> None:
    if bundle.signer not in {public_key(each) for each in trust}:
        state = f"signed by another key ({bundle.signer})" if bundle.signer else "not signed"
        message = f"the bundle is {state}. Get a signed copy from the lab that you trust."
        raise InvalidBundle([Problem("untrusted", message)])
