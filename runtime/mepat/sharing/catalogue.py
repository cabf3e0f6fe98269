"""A static catalogue: an index, and for each bundle its file and page, named by its digest."""

import datetime
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mepat.core.files import check_free, write_file
from mepat.core.loading import checked_bundle
from mepat.core.options import AnyPath
from mepat.documents.overview import overview, overview_dict
from mepat.documents.performance import confusion_section, opening, shown_marks
from mepat.documents.sections import render
from mepat.documents.wording import mark_warnings
from mepat_protocol.bundle import NOT_STATED, Bundle
from mepat_protocol.document import parse, read_bytes, serialise
from mepat_protocol.errors import MepatError, Refusal
from mepat_protocol.read import read_bundle

SUBFOLDER = "bundles"
LONGEST_NAME = 200  # bytes of a download's name, as file systems allow 255
LEAF_ROWS = 5  # a tree's leaf of fewer training rows tells too much of a participant
LEAF_COUNT = "rows_in_smallest_leaf"  # the count in which a bundle with trees states it


def publish(*paths: AnyPath, folder: AnyPath, force: bool = False) -> tuple[list[Path], list[str]]:
    """Add bundles to the catalogue in `folder`; returns their files there, and the refusals.

    What was published before stays, with its upload date.
    """
    folder = Path(folder)
    if not (folder / SUBFOLDER).is_dir():
        for name in ("index.html", "index.json"):
            check_free(folder / name, force=force)
    earlier = sorted((folder / SUBFOLDER).glob("[!.]*.mepat.xml"))
    bundles = {b.digest: b for b in (read_bundle(read_bytes(each), str(each)) for each in earlier)}
    admitted, refusals = [], []
    for path in map(Path, paths):
        try:
            bundle, data = _admitted(path, bundles, force)
        except MepatError as error:
            refusals.append(error.worded())
            continue
        admitted.append((path, bundle, data, bundles.get(bundle.digest)))
        bundles[bundle.digest] = bundle
    published = []
    for path, bundle, data, before in admitted:  # only now, so that their order does not matter
        if not force and not before and (kept := _not_superseded(bundle, [*bundles.values()])):
            refusals.append(_cannot_supersede(path, bundle, kept[0]).worded())
            bundles.pop(bundle.digest)
            continue
        published.append(folder / SUBFOLDER / f"{bundle.digest}.mepat.xml")
        write_file(published[-1], data)
        bundles[bundle.digest] = bundle
    if published:
        _write_pages(folder, list(bundles.values()))
    return published, refusals


def _admitted(path: Path, earlier: dict[str, Bundle], force: bool) -> tuple[Bundle, bytes]:
    """The bundle and its file, with the upload date."""
    data = read_bytes(path)
    bundle = checked_bundle(data, str(path))
    if bundle.about.personal:
        cause = f"{path}: a personal bundle describes one person, and is never published."
        raise Refusal(cause, code="personal-bundle")
    for part in filter(None, (bundle, bundle.recipe.detector)):
        if (rows := part.performance.counts.get(LEAF_COUNT, LEAF_ROWS)) < LEAF_ROWS:
            raise Refusal(
                f"{path}: a leaf of its {part.test} model holds only {rows} of the study's rows, "
                "so a participant's values could be read from it.",
                f"Calibrate again, with min_samples_leaf={LEAF_ROWS} or more in the estimator.",
                code="small-leaves",
            )
    if missing := list(_not_stated(bundle)):
        remedy = "Fill in study.toml, and calibrate again with {study}."
        raise Refusal(
            f"{path}: does not state its {', '.join(missing)}.", remedy, code="not-stated"
        )
    same = earlier.get(bundle.digest)
    if same and same.signer not in (None, bundle.signer) and not force:
        cause = f"{path}: is published with another signature."
        raise Refusal(cause, "Add {force} to replace it.", code="other-signature")
    root = parse(data)
    root.set("uploaded", (same and same.uploaded) or datetime.date.today().isoformat())
    data = serialise(root)
    return read_bundle(data), data


def _not_stated(bundle: Bundle) -> Iterator[str]:
    settings = bundle.settings
    parts = (vars(bundle.about), bundle.food_or_sensor, settings.acquisition, settings.population)
    for facts in (*parts, bundle.operator):
        yield from (name.replace("_", " ") for name, text in facts.items() if text == NOT_STATED)
    if set(settings.procedure) <= {NOT_STATED}:
        yield "procedure"


def _successors(bundle: Bundle, bundles: Sequence[Bundle]) -> list[Bundle]:
    """Only its own signer can supersede a signed bundle."""
    return [
        other
        for other in bundles
        if other.about.supersedes == bundle.uid and bundle.signer in (None, other.signer)
    ]


def _not_superseded(bundle: Bundle, bundles: Sequence[Bundle]) -> list[Bundle]:
    """Those that `bundle` says it supersedes, and cannot, as another key signed them."""
    named = (each for each in bundles if each.uid == bundle.about.supersedes)
    return [each for each in named if not _successors(each, [bundle])]


def _cannot_supersede(path: Path, bundle: Bundle, earlier: Bundle) -> Refusal:
    fault = "is signed with another key" if bundle.signer else "is not signed"
    return Refusal(
        f"{path}: cannot supersede the signed bundle '{earlier.about.title}', as it {fault}.",
        f"Sign it with that bundle's key ({earlier.signer}), or add {{force}} to publish it beside "
        "that one.",
        code="other-signature",
    )


def _download_name(bundle: Bundle) -> str:
    """Such as blue-gum-at-20-strokes-1a2b3c4d.mepat.xml."""
    words = "-".join(re.findall(r"\w+", bundle.about.title.lower())) or bundle.test
    return f"{words.encode()[:LONGEST_NAME].decode(errors='ignore')}-{bundle.digest[:8]}.mepat.xml"


def _write_pages(folder: Path, bundles: list[Bundle]) -> None:
    bundles.sort(key=lambda each: (each.uploaded or "", each.created, each.digest), reverse=True)
    successors = {each.digest: _successors(each, bundles) for each in bundles}
    groups: dict[str, dict[str, list[Bundle]]] = {}
    for bundle in sorted(bundles, key=lambda each: (each.test, bool(successors[each.digest]))):
        material = ", ".join(list(bundle.food_or_sensor.values())[:2])
        groups.setdefault(bundle.test, {}).setdefault(material, []).append(bundle)
        page = render(
            "catalogue_entry.html",
            title=bundle.about.title,
            warnings=mark_warnings(shown_marks(bundle)),
            opening=(),
            sections=[*overview(bundle, trusted=None), *confusion_section(bundle.performance)],
            download=_download_name(bundle),
            not_superseded=_not_superseded(bundle, bundles),
            bundle=bundle,
            successors=successors[bundle.digest],
        )
        write_file(folder / SUBFOLDER / f"{bundle.digest}.html", page)
    listed = [
        overview_dict(each)
        | {"unproven": "unproven" in shown_marks(each)}
        | {"file": f"{SUBFOLDER}/{each.digest}.mepat.xml"}
        | {"superseded_by": [other.digest for other in successors[each.digest]]}
        for each in bundles
    ]
    write_file(folder / "index.json", json.dumps(listed, indent=1) + "\n")
    context: dict[str, Any] = {
        "groups": groups,
        "successors": successors,
        "how_good": opening,
        "warnings_of": lambda bundle: mark_warnings(shown_marks(bundle)),
        "warnings": (),
        "opening": (),
        "sections": (),
    }
    write_file(folder / "index.html", render("catalogue.html", title="MEPAT bundles", **context))
