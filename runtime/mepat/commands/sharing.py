"""`keygen`, `sign`, `publish` and `pull`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from mepat.commands.options import BundlePath, Force, Trust

app = typer.Typer()


@app.command()
def keygen(
    name: Annotated[Path, Argument(help="Writes NAME.key and NAME.pub.")] = Path("lab"),
    force: Force = False,
) -> None:
    """Make a key pair to sign bundles with."""
    from mepat.sharing import keys

    private, public = keys.keygen(name, force=force)
    print(f"Private key, to keep secret: {private}")
    print(f"Public key, to give to clinics: {public} ({keys.public_key(public)})")


@app.command()
def sign(
    bundle: BundlePath,
    key: Annotated[Path, Option(help="The private key: NAME.key.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write a signed copy, not the bundle itself.")
    ] = None,
    force: Force = False,
) -> None:
    """Sign a valid bundle. Its digest and results stay the same."""
    from mepat.sharing import signing

    print(f"{output or bundle}: signed with {signing.sign(bundle, key, output, force=force)}")


@app.command()
def publish(
    bundles: Annotated[list[Path], Argument(metavar="BUNDLE...")],
    folder: Annotated[Path, Option("--output", "-o", help="The catalogue's folder.")],
    force: Force = False,
) -> None:
    """Add bundles to a static catalogue, to be copied to any web host."""
    from mepat.sharing import catalogue

    published, refusals = catalogue.publish(*bundles, folder=folder, force=force)
    for reason in refusals:
        print(f"REFUSED {reason}", file=sys.stderr)
    for path in published:
        print(path)
    raise typer.Exit(int(bool(refusals)))


@app.command()
def pull(
    url: Annotated[str, Argument(help="A bundle's address in a catalogue, or its page's.")],
    output: Annotated[Path | None, Option("--output", "-o", help="A file or folder.")] = None,
    digest: Annotated[str | None, Option(help="Where the address does not hold it.")] = None,
    trust: Trust = None,
    force: Force = False,
) -> None:
    """Fetch a bundle, and keep it only if its digest and all other checks hold."""
    from mepat.sharing import fetching

    print(fetching.pull(url, output, digest=digest, trust=trust or (), force=force))
