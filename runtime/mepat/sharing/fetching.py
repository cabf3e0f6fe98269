"""Fetching a bundle from a catalogue. This is the only code in mepat that asks the network."""

import http.client
import json
import re
import string
import time
import warnings
import zlib
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

from mepat.core.files import check_free, write_file
from mepat.core.loading import checked_bundle
from mepat.core.options import AnyPath
from mepat.core.trust import Keys
from mepat.sharing.catalogue import SUBFOLDER
from mepat_protocol import limits
from mepat_protocol.document import parse
from mepat_protocol.errors import InvalidBundle, Refusal, WrongCall

TIMEOUT_SECONDS = 30
LONGEST_SECONDS = 600
_IN_CATALOGUE = re.compile(r"(https?://[^?#]*/([0-9a-f]{64}))(\.html|\.mepat\.xml)?(#.*)?")
_FOLDER = re.compile(rf"([^?#]*/){SUBFOLDER}/[0-9a-f]{{64}}\.mepat\.xml$")


class CatalogueWarning(UserWarning):
    """A bundle that was saved is superseded, or its catalogue could not be asked."""


def pull(
    url: str,
    output: AnyPath | None = None,
    *,
    digest: str | None = None,
    trust: Keys = (),
    force: bool = False,
) -> Path:
    """Save the bundle at `url` if it is valid and has the digest that was named.

    Warns if its catalogue has a successor.
    """
    if not url.startswith(("http://", "https://")):
        raise WrongCall(f"{url}: the address must start with https:// or http://.")
    if named := _IN_CATALOGUE.fullmatch(url):
        url, digest = f"{named[1]}.mepat.xml", digest or named[2]
    if digest is None:
        remedy = "Give the address of a bundle's page in a catalogue, or add {digest}."
        raise WrongCall(f"{url} names no digest to check.", remedy)
    data = _download(url)
    _check_arrived(url, data)
    bundle = checked_bundle(data, url, trust)
    if bundle.digest != digest.lower():
        cause = f"{url}: has the digest {bundle.digest}, not {digest}. Nothing was saved."
        raise Refusal(cause, "Tell the catalogue's owner.", code="other-bundle")
    path = Path(output or ".")
    if path.is_dir() or not path.suffix:
        path /= f"{bundle.test}-{bundle.digest[:12]}.mepat.xml"
    check_free(path, force=force)
    write_file(path, data)
    if in_catalogue := _FOLDER.match(url):
        for notice in _successor_notices(in_catalogue[1], bundle.digest):
            warnings.warn(notice, CatalogueWarning, stacklevel=2)
    return path


def _successor_notices(catalogue: str, digest: str) -> list[str]:
    """What the catalogue's index says of a bundle's successors. Only digests are taken from it."""
    try:
        entries = {each["bundle"]: each for each in json.loads(_download(f"{catalogue}index.json"))}
        later = [bytes.fromhex(each).hex() for each in entries[digest]["superseded_by"]]
    except (Refusal, ValueError, LookupError, TypeError, RecursionError):
        return [f"{catalogue}index.json does not tell whether this bundle is superseded."]
    return [
        f"This bundle is superseded by {catalogue}{SUBFOLDER}/{each}.html. Pull that one, unless "
        "a study under way began with this one."
        for each in later
    ]


def _download(url: str) -> bytes:
    """The file at `url`, unpacked. Stops just past the size limit, for the loader to refuse."""
    data, deadline = bytearray(), time.monotonic() + LONGEST_SECONDS
    try:
        with urlopen(_in_ascii(url), timeout=TIMEOUT_SECONDS) as response:
            while len(data) <= limits.BUNDLE_BYTES and (block := response.read1(1 << 16)):
                data += block
                if time.monotonic() > deadline:
                    raise TimeoutError("the host is too slow")
        if data.startswith(b"\x1f\x8b"):
            data[:] = zlib.decompressobj(wbits=31).decompress(data, limits.BUNDLE_BYTES + 1)
    except http.client.IncompleteRead as error:
        raise _not_fetched(url, "the download was cut off", "Try again.") from error
    except (OSError, ValueError, zlib.error, http.client.HTTPException) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise _not_fetched(url, f"cannot be fetched ({error})", "Check the address.") from error
    return bytes(data)


def _in_ascii(url: str) -> str:
    """The address as a browser would send it."""
    parts = urlsplit(url)
    whole = parts._replace(netloc=parts.netloc.encode("idna").decode()).geturl()
    return quote(whole, safe=string.punctuation)


def _check_arrived(url: str, data: bytes) -> None:
    """Refuse a web page or half a file as that, and not as a bad bundle."""
    try:
        parse(data)
    except InvalidBundle as invalid:
        if re.search(rb"(?i)<(!doctype html|html|head|body|form)\b", data[:4096]):
            remedy = "Open the address in a browser, sign in there, and download the file."
            cause = "a web page came in place of the bundle, such as a sign-in page"
            raise _not_fetched(url, cause, remedy) from invalid
        if invalid.problems[0].code == "xml":
            raise _not_fetched(
                url, "the download was cut off or damaged", "Try again."
            ) from invalid


def _not_fetched(url: str, cause: str, remedy: str) -> Refusal:
    return Refusal(f"{url}: {cause}. Nothing was saved.", remedy, code="not-fetched")
