"""Fetching a bundle from a catalogue. This is the only code in mepat that asks the network."""

import http.client
import re
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from mepat.core.files import check_free, write_file
from mepat.core.loading import checked_bundle
from mepat.core.options import AnyPath
from mepat.core.trust import Keys
from mepat_protocol import limits
from mepat_protocol.errors import Refusal, WrongCall

TIMEOUT_SECONDS = 30
LONGEST_SECONDS = 600
_IN_CATALOGUE = re.compile(r"(https?://[^?#]*/([0-9a-f]{64}))(\.html|\.mepat\.xml)?(#.*)?")


def pull(
    url: str,
    output: AnyPath | None = None,
    *,
    digest: str | None = None,
    trust: Keys = (),
    force: bool = False,
) -> Path:
    """Save the bundle at `url` if it is valid and has the digest that was named."""
    if not url.startswith(("http://", "https://")):
        raise WrongCall(f"{url}: the address must start with https:// or http://.")
    if named := _IN_CATALOGUE.fullmatch(url):
        url, digest = f"{named[1]}.mepat.xml", digest or named[2]
    if digest is None:
        remedy = "Give the address of a bundle's page in a catalogue, or add {digest}."
        raise WrongCall(f"{url} names no digest to check.", remedy)
    data = _download(url)
    bundle = checked_bundle(data, url, trust)
    if bundle.digest != digest.lower():
        cause = f"{url}: has the digest {bundle.digest}, not {digest}. Nothing was saved."
        raise Refusal(cause, "Tell the catalogue's owner.", code="other-bundle")
    path = Path(output or ".")
    if path.is_dir() or not path.suffix:
        path /= f"{bundle.test}-{bundle.digest[:12]}.mepat.xml"
    check_free(path, force=force)
    write_file(path, data)
    return path


def _download(url: str) -> bytes:
    """Stops just past the size limit, so that the loader refuses it."""
    data, deadline = bytearray(), time.monotonic() + LONGEST_SECONDS
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            while len(data) <= limits.BUNDLE_BYTES and (block := response.read1(1 << 16)):
                data += block
                if time.monotonic() > deadline:
                    raise TimeoutError("the host is too slow")
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(error, HTTPError):
            error.close()
        cause = f"{url}: cannot be fetched ({error})."
        raise Refusal(cause, "Check the address.", code="not-fetched") from error
    return bytes(data)
