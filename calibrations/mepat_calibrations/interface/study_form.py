"""The lab's part of a bundle: study.toml as a form to fill in, and as facts."""

import json
import platform
import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from mepat.core.assay import assay_of
from mepat.readers.study import Study
from mepat_calibrations.interface.calibration import Calibration
from mepat_protocol.bundle import NOT_STATED, About, Facts
from mepat_protocol.errors import Refusal

LIBRARIES = ("mepat", "numpy", "scipy", "scikit-learn", "opencv-python-headless", "onnxruntime")
OPTIONAL = ("supersedes", "generated")


def form(calibration: Calibration) -> dict[str, Mapping[str, str]]:
    """Each section's entries, with their hints."""
    return {
        "about": {
            "title": "what a clinic sees first",
            "intended_use": "for whom, and to what end",
            "licence": "such as CC-BY-4.0",
            "citation": "how to cite this calibration",
            "supersedes": "optional: the UID of the bundle that this one replaces",
            "generated": "optional: true if the data were not recorded from people",
        },
        "food_or_sensor": calibration.food_or_sensor,
        "procedure": {"steps": "what a nurse does, in order; change these to what you did"},
        "acquisition": {"device": "make, model and settings of the scanner or recorder"},
        "population": {
            "reference": "who took part, as a group: number, ages, place",
            "eligibility": "who could take part, and who could not",
        },
        "operator": {"name": "who calibrated", "institution": "where"},
        "inputs": {
            each.name: f"optional: {each.help}"
            for each in assay_of(calibration.name).own_options
            if each.help and "calibrate" in each.flag_of and each.kind in ("number", "text")
        },
    }


def study_text(calibration: Calibration, filled: Mapping[str, Mapping[str, Any]]) -> str:
    """study.toml with hints, and with `filled` entered."""
    lines = ['# An entry left empty reads "not stated", and keeps the bundle from being published.']
    for section, hints in form(calibration).items():
        lines += ["", f"[{section}]"]
        for key, hint in hints.items():
            value = filled.get(section, {}).get(key, "")
            written = json.dumps(value, indent=2, ensure_ascii=False)
            lines += [f"# {hint}", f"{key} = {written}"]
    if any(each.name == "labels" for each in assay_of(calibration.name).own_options):
        lines += ["", "[labels]", '# your own annotation labels, such as Kauen = "chew"']
    return "\n".join(lines) + "\n"


def check_study(study: Study, calibration: Calibration) -> None:
    """Refuse entries that would be lost or could not be stored, all at once."""
    faults = []
    for section, hints in form(calibration).items():
        for key, value in study[section].items() if section != "inputs" else ():
            if key not in hints:
                faults.append(f"[{section}] has no entry '{key}'. Use: {', '.join(hints)}.")
            elif len(str(value)) > 10_000 or re.search("[\0-\b\v\f\x0e-\x1f]", _text(value)):
                faults.append(f"[{section}] {key} must be plain text of under 10,000 characters.")
    about = study["about"]
    if not isinstance(about.get("generated", False), bool):
        faults.append("[about] generated must be true or false, with no quotes.")
    uid = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    if "supersedes" in about and not re.fullmatch(uid, str(about["supersedes"])):
        faults.append("[about] supersedes must be a UID, as `mepat inspect` shows it.")
    if faults:
        raise Refusal("\n".join(f"{study.path}: {fault}" for fault in faults), code="bad-study")


def _text(value: Any) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return " ".join(text.split()) or NOT_STATED


def facts(study: Study, calibration: Calibration, section: str) -> dict[str, str]:
    """One section's entries as text, with "not stated" for the empty ones."""
    keys = [key for key in form(calibration)[section] if key not in OPTIONAL]
    return {key: _text(study[section].get(key, "")) for key in keys}


def about(study: Study, calibration: Calibration, **marks: Any) -> About:
    """The bundle's title, use, licence and citation, with `marks` such as unproven=True."""
    optional = {key: study["about"][key] for key in OPTIONAL if key in study["about"]}
    return About(**{**facts(study, calibration, "about"), **optional, **marks})


def procedure(study: Study) -> tuple[str, ...]:
    """The steps that a nurse takes, in order."""
    steps = study["procedure"].get("steps", [NOT_STATED])
    steps = steps if isinstance(steps, list) else str(steps).splitlines()
    return tuple(_text(step) for step in steps if str(step).strip()) or (NOT_STATED,)


def operator(study: Study, calibration: Calibration) -> Facts:
    """Who calibrated, and with which versions of the libraries."""
    software = [f"Python {platform.python_version()}", *(f"{n} {version(n)}" for n in LIBRARIES)]
    return facts(study, calibration, "operator") | {"software": ", ".join(software)}
