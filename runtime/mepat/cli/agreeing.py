"""`agreement`."""

import json
import sys
from pathlib import Path
from typing import Any

import click
from click import argument, option

import mepat
from mepat.cli import options as shared
from mepat.cli.options import PATH

app = click.Group()

_EVENTS = {
    "first": "first",
    "second": "second",
    "matched": "matched",
    "only_first": "only first",
    "only_second": "only second",
    "f1": "F1",
    "kappa": "κ",
    "start_offset": "second starts later by (s)",
}
_COUNTS = {
    "count": "count of",
    "over": "in",
    "n": "how many",
    "first": "first",
    "second": "second",
    "icc": "ICC",
    "icc_low": "95% from",
    "icc_high": "to",
}


@app.command()
@argument("first", type=PATH, required=False)
@argument("second", type=PATH, required=False)
@option("--tiers", metavar="A,B", help="The two coders' tiers. Join several of one coder with +.")
@option("--sheet", type=PATH, help="Many recordings, under the columns first and second.")
@option(
    "--label",
    "--labels",
    "labels",
    metavar="OWN=KIND",
    multiple=True,
    callback=shared.pairs,
    help="Read a label or tier as bite, chew, swallow or ignore.",
)
@option("--subject", help="One of several people in the files.")
@option("--tolerance", metavar="SECONDS", default="0.5", help="For bites and swallows (0.5).")
@option("--duration", metavar="SECONDS", help="The time watched, if it runs past the last event.")
@shared.STUDY
@shared.output("Also write a table: .csv or .xlsx.")
@shared.JSON
@shared.FORCE
def agreement(
    tiers: str | None, output: Path | None, as_json: bool, force: bool, **options: Any
) -> None:
    """How far two coders agree, or a coder and mepat: matched events, κ and the ICC of counts.

    FIRST and SECOND are annotation files, or what `run --json` wrote. For two tiers of one ELAN
    file, give that file and --tiers.
    """
    found = mepat.agreement(tiers=tiers.split(",") if tiers else (), **options)
    if output:
        found.save(output, force=force)
    for reason in found.refused:
        print(f"REFUSED {reason}", file=sys.stderr)
    if as_json:
        print(json.dumps(found.as_dict()))
    else:
        _print(found)
    sys.exit(int(bool(found.refused)))


def _print(found: Any) -> None:
    from mepat.cli.printing import print_sections
    from mepat.documents.sections import Section, Table

    first, second = found.pairs[0]
    print(
        f"{len(found.pairs)} recordings" if found.pairs[1:] else f"First: {first}\nSecond: {second}"
    )
    events = [[kind, *map(row.get, _EVENTS)] for kind, row in found.events.items()]
    counts = [[row[key] for key in _COUNTS] for row in found.counts]
    matching = (
        f"Bites and swallows match within {found.tolerance:g} s; bouts, if they share half.",
        "F1 is the share of events with a match. κ is agreement in time: 0 is chance, 1 perfect.",
    )
    icc = ["ICC(A,1): 1 is perfect. It takes three or more counts that vary."]
    sections = [
        Section("Events", matching, [Table(["", *_EVENTS.values()], events)]),
        Section("Counts", icc, [Table(list(_COUNTS.values()), counts)]),
    ]
    print_sections(sections + [Section("Notes", found.notes)] * bool(found.notes))
