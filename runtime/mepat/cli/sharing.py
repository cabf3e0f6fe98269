"""`keygen`, `sign`, `publish` and `pull`."""

import sys
import warnings
from pathlib import Path
from typing import Any

import click
from click import option

import mepat
from mepat.cli import options as shared
from mepat.cli.options import PATH

app = click.Group()


@app.command()
@click.argument("name", default="lab")
@shared.FORCE
def keygen(name: str, force: bool) -> None:
    """Make a key pair to sign bundles with: NAME.key and NAME.pub."""
    from mepat.core.trust import public_key

    private, public = mepat.keygen(name, force=force)
    print(f"Private key, to keep secret: {private}")
    print(f"Public key, to give to clinics: {public} ({public_key(public)})")


@app.command()
@shared.BUNDLE
@option("--key", type=PATH, required=True, help="The private key: NAME.key.")
@shared.output("Write a signed copy, not the bundle itself.")
@shared.FORCE
def sign(bundle: Path, key: Path, output: Path | None, force: bool) -> None:
    """Sign a valid bundle. Its digest and results stay the same."""
    print(f"{output or bundle}: signed with {mepat.sign(bundle, key, output, force=force)}")


@app.command()
@shared.BUNDLES
@shared.output("The catalogue's folder.", required=True)
@shared.FORCE
def publish(bundles: list[Path], output: Path, force: bool) -> None:
    """Add bundles to a static catalogue, to be copied to any web host."""
    published, refusals = mepat.publish(*bundles, folder=output, force=force)
    for reason in refusals:
        print(f"REFUSED {reason}", file=sys.stderr)
    for path in published:
        print(path)
    sys.exit(int(bool(refusals)))


@app.command()
@click.argument("url")
@shared.output("A file or folder.")
@option("--digest", help="Where the address does not hold it.")
@shared.TRUST
@shared.FORCE
def pull(**options: Any) -> None:
    """Fetch a bundle, and keep it only if its digest and all other checks hold.

    URL is a bundle's address in a catalogue, or its page's.
    """
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", UserWarning)
        print(mepat.pull(**options))
    for notice in notices:
        print(notice.message, file=sys.stderr)
