"""Adds to spec/conformance/rules/: python tests/conformance/build_rules.py [--again] [NAME...]

Each family of inputs is searched for the points where the answer changes, and the inputs on both
sides are kept. Cases and bundles that exist stay as they are. --again makes them anew, which is
only for those that were never released.
"""

import functools
import io
import json
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image
from rules import (  # noqa: F401
    chewing,
    chewing_doubts,
    gum_edges,
    gum_finding,
    gum_measuring,
    gum_scale_free,
    meal,
    swallow,
)
from rules.families import BUNDLES, FAMILIES, json_lines, load_each_bundle_once
from rules.scans import png

from mepat.cli.conforming import answer
from mepat_protocol.write import write_bundle
from mepat_schema import CONFORMANCE

RULES = CONFORMANCE / "rules"
OVERLAP = 0.98
EXACT = {"features": [1e-3, 1e-5], "results": [1e-5, 0.002]}
TOLERANCES = {
    ("gum", 1): EXACT
    | {"results": [1e-3, 0.02], "hue_variance": [1e-3, 2e-6], "root_hue_variance": [1e-3, 2e-4]}
    | {"percentile": [0, 0.15], "efficiency": [1e-3, 0.003]},
    ("gum", 2): {"results": [0.02, 0.02]},
    ("meal", 1): EXACT | {"results": [1e-3, 0.002]},
}
OF_AN_OUTLINE = ("status", "code", "specimen", "specimens", "doubts")
OF_LEVEL_2 = (*OF_AN_OUTLINE, "equivalent_strokes")
UNSPECIFIED = ("inputs", "reason", "cause", "setting", "choices", "note", "date", "columns")
SAME_IN_ALL = ("test", "bundle", "marks")
COUNTS = ("specimens", "bites", "swallows", "stroke_class", "rsst_count", "bridged_samples")
MOST_CHANGES = 4  # that are kept of one family


def bundle_path(name):
    return f"rules/{name}.mepat.xml" if name in BUNDLES else f"valid/{name}.mepat.xml"


def write_call(family, folder, inputs):
    """Write `inputs`, which are files by stem and ending, and return the call that runs them."""
    folder.mkdir(parents=True, exist_ok=True)
    arguments = ["run", CONFORMANCE / bundle_path(family.bundle)]
    flags = {}
    for stem, files in inputs.items():
        for ending, data in files.items():
            flag, path = family.flags.get(ending), folder / f"{stem}{ending}"
            if flag == "--mask":  # one folder serves all the scans
                path = folder / "masks" / f"{stem}.png"
                path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            flags |= {flag: path.parent if flag == "--mask" else path} if flag else {}
            arguments += [] if flag else [path]
    arguments += [each for pair in flags.items() for each in pair]
    return [*map(str, arguments), *family.options, *["--features"] * family.features, "--json"]


def specified(value):
    """A line's values that the specification defines, to 7 digits."""
    if isinstance(value, dict):
        return {k: specified(v) for k, v in value.items() if k not in (*UNSPECIFIED, *SAME_IN_ALL)}
    if isinstance(value, list):
        return [specified(each) for each in value]
    return float(f"{value:.7g}") if isinstance(value, float) else value


def _kind(value, name=""):
    """What is left of an answer without its measurements."""
    if isinstance(value, dict):
        return {k: _kind(v, k) for k, v in value.items() if k not in ("features", "tags")}
    if isinstance(value, list):
        return [_kind(each) for each in value]
    return value if name in COUNTS or type(value) not in (int, float) else 0


def _answered(family, arguments):
    """The exit status, the lines, and at level 2 the outlines of the scans with a result."""
    with tempfile.TemporaryDirectory() as folder:
        status, output = answer([*arguments, *["--masks", folder] * (family.level == 2)])
        masks = {path.stem: path.read_bytes() for path in Path(folder).glob("*.png")}
    lines = json_lines(output)
    assert lines and "internal-fault" not in output, (family.name, status, output)
    judged = {Path(line["inputs"][0]).stem for line in lines if line["status"] == "ok"}
    outlines = {k: Image.open(io.BytesIO(v)).convert("1") for k, v in masks.items() if k in judged}
    return status, specified(lines), outlines


def chosen(family, scratch):
    """The x on both sides of each change of the answer, and those that the family asks for."""

    @functools.cache
    def seen(x):
        call = write_call(family, scratch, {"input": family.files(0, x)})
        _, lines, outlines = _answered(family, call)
        if family.level == 1:
            return _kind(lines), 0
        kinds = [[line.get(key) for key in OF_AN_OUTLINE] for line in lines]
        order = np.argsort([line.get("equivalent_strokes") or 0 for line in lines]).tolist()
        by_order = order if "order" in family.name else None
        return (kinds, by_order), sum(map(np.count_nonzero, outlines.values()))

    def changes(low, high, halvings):
        (one, area), (other, other_area) = seen(low), seen(high)
        if one == other and abs(area - other_area) <= 0.05 * area:
            return []
        if not halvings:
            return [(low, high)]
        middle = (low + high) / 2
        return changes(low, middle, halvings - 1) + changes(middle, high, halvings - 1)

    quarters = pairwise(np.linspace(0, 1, 5).tolist())
    found = [pair for ends in quarters for pair in changes(*ends, family.halvings)]
    kept = np.linspace(0, len(found) - 1, min(len(found), MOST_CHANGES)).round().astype(int)
    sides = {x for index in kept for x in found[index]} if family.halvings or not family.at else ()
    print(family.name, "changes at", ", ".join(f"{high:.2f}" for _, high in found) or "no point")
    return sorted({*sides, *family.at} or {0, 1})


def cases_of(family, scratch):
    folder = RULES / family.test
    inputs = {f"{family.name}-{x:.3f}": family.files(0, x) for x in chosen(family, scratch)}
    alone = set(family.flags.values()) - {"--mask"}  # such a file goes with one input
    for group in [{k: v} for k, v in inputs.items()] if alone else [inputs]:
        arguments = write_call(family, folder, group)
        status, lines, outlines = _answered(family, arguments)
        case = {
            "name": f"rules/{family.test}/{min(group) if alone else family.name}",
            "level": family.level,
            "arguments": [
                each.replace(f"{CONFORMANCE}", "@").replace("\\", "/").replace("@/", "@")
                for each in arguments
            ],
            "status": status,
            "tolerances": TOLERANCES.get((family.test, family.level), EXACT),
            "lines": [
                {k: v for k, v in line.items() if v is not None or line["status"] == "ok"}
                for line in lines
            ],
        }
        if family.level == 2:
            case["lines"] = [{key: line[key] for key in OF_LEVEL_2} for line in lines]
            case |= {"overlap": OVERLAP, "outlines": []}
            (folder / "outlines").mkdir(exist_ok=True)
            for stem, outline in sorted(outlines.items()):
                (folder / "outlines" / f"{stem}.png").write_bytes(png(outline))
                case["outlines"].append(f"@rules/{family.test}/outlines/{stem}.png")
        yield case


def _family_of(case):
    name = case["name"].rpartition("/")[2]
    return name.rpartition("-")[0] if "." in name else name


def main(names, again):
    RULES.mkdir(exist_ok=True)
    load_each_bundle_once()
    wanted = [f for f in FAMILIES if any(n in f"{f.test}/{f.name}" for n in names or [""])]
    for name in {family.bundle for family in wanted} & set(BUNDLES):
        path = CONFORMANCE / bundle_path(name)
        if not path.exists():
            path.write_bytes(write_bundle(BUNDLES[name]()))
    for family in wanted:
        path = RULES / f"{family.test}.json"
        cases = json.loads(path.read_text()) if path.exists() else []
        others = [case for case in cases if _family_of(case) != family.name]
        if len(others) < len(cases) and not again:
            continue
        for old in (RULES / family.test).rglob(f"{family.name}-[01].[0-9][0-9][0-9].*"):
            old.unlink()
        with tempfile.TemporaryDirectory() as scratch:
            cases = [*others, *cases_of(family, Path(scratch))]
        path.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n", newline="")


if __name__ == "__main__":
    main([each for each in sys.argv[1:] if each != "--again"], "--again" in sys.argv)
