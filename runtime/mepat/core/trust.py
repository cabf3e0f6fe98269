"""The clinic's choice of whose signature to trust."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from mepat.core.text import text_encoding
from mepat_protocol.bundle import Bundle
from mepat_protocol.errors import Problem, Refusal, WrongCall

Keys = Collection[str | os.PathLike[str]]  # public keys, or their files

_KEY = re.compile(r"[0-9a-f]{64}")
_MOST_KEY_BYTES = 4096


def public_key(given: str | os.PathLike[str]) -> str:
    """A key's 64 hex digits, given as such or as the file that holds them."""
    text, remedy = os.fspath(given), "Give the lab's .pub file or its 64 digits."
    if text and not _KEY.fullmatch(text.lower()):
        try:
            with Path(text).open("rb") as file:
                data = file.read(_MOST_KEY_BYTES)
        except OSError as error:
            cause = f"{given}: cannot be opened ({error.strerror})."
            raise Refusal(cause, remedy, code="unreadable-file") from error
        text = data.decode(text_encoding(data) or "ascii", "replace").strip()
    if not _KEY.fullmatch(text.lower()):
        raise WrongCall(f"'{given}' is not a public key.", remedy)
    return text.lower()


def trust_problems(bundle: Bundle, trust: Keys) -> Iterator[Problem]:
    """The problem, if there are keys to trust and none of them signed the bundle."""
    keys = [trust] if isinstance(trust, str | os.PathLike) else trust
    if keys and bundle.signer not in {public_key(each) for each in keys}:
        state = f"signed by another key ({bundle.signer})" if bundle.signer else "not signed"
        message = f"the bundle is {state}. Get a signed copy from the lab that you trust."
        yield Problem("untrusted", message)
