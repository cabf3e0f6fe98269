"""Results as a FHIR R4 Bundle of Observations, with UCUM units.

No LOINC or SNOMED CT code is claimed: the codes are mepat's own, and are the results' keys.
"""

import json
import uuid
from collections.abc import Iterable
from datetime import date
from typing import Any

from mepat.batches.tables import flat
from mepat.clinic.views.outcomes import Line, Outcomes, Quantity, outcomes_of
from mepat.core.results import without_folders
from mepat.documents.wording import DISCLAIMER, MARKS
from mepat_protocol.bundle import NOT_STATED, Bundle
from mepat_protocol.errors import Refusal

Resource = dict[str, Any]

UCUM = "http://unitsofmeasure.org"
ABSENT = "http://terminology.hl7.org/CodeSystem/data-absent-reason"
CODES = f"urn:uuid:{uuid.uuid5(uuid.NAMESPACE_OID, 'mepat result keys')}"


def fhir_bundle(lines: Iterable[Line], bundle: Bundle) -> Resource:
    """A collection, ready for `json.dumps`: a Device for the bundle, an Observation for each line.

    `lines` are `Result.as_dict()`. A refusal is a cancelled Observation with its reason.
    Inputs are named without their folders.
    """
    outcomes, device = outcomes_of(bundle.test), _entry(_device(bundle))
    entries = [device]
    for number, line in enumerate(lines, 1):
        if line.get("bundle") != bundle.digest:
            raise Refusal(
                f"Result {number} was not made with this bundle. Give the bundle that made it "
                f"({line.get('bundle') or 'it names none'}), or run this one again."
            )
        observation = _observation(line, outcomes, bundle)
        observation["device"] = {"reference": device["fullUrl"]}
        entries.append(_entry(observation, number))
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


def _entry(resource: Resource, *distinction: Any) -> Resource:
    """Its id follows from its content, so the same results give the same file."""
    name = str(uuid.uuid5(uuid.NAMESPACE_OID, json.dumps([resource, *distinction])))
    return {"fullUrl": f"urn:uuid:{name}", "resource": {**resource, "id": name}}


def _device(bundle: Bundle) -> Resource:
    device = bundle.settings.device
    return {
        "resourceType": "Device",
        "identifier": [{"system": "urn:ietf:rfc:3986", "value": f"urn:uuid:{bundle.uid}"}],
        "deviceName": [{"name": bundle.about.title or NOT_STATED, "type": "user-friendly-name"}],
        "type": {"text": f"mepat bundle for the {bundle.test} test"},
        "version": [{"type": {"text": "digest"}, "value": bundle.digest}],
        "note": [{"text": f"Calibrated on: {device}"}, {"text": DISCLAIMER}],
    }


def _observation(line: Line, outcomes: Outcomes, bundle: Bundle) -> Resource:
    observation: Resource = {
        "resourceType": "Observation",
        # Nobody has reviewed the result, and that is what "final" would say.
        "status": "cancelled" if line["reason"] else "preliminary",
        "code": _code(bundle.test, outcomes.title),
        "method": {"text": f"{outcomes.title}, {bundle.method} method"},
    }
    if subject := str(line.get("subject") or "").strip():
        observation["subject"] = {"type": "Patient", "identifier": {"value": subject}}
    if visit := str(line.get("visit") or "").strip():
        observation["encounter"] = {"type": "Encounter", "display": visit}
    if day := _date(line):
        observation["effectiveDateTime"] = day
    if files := [{"display": without_folders(path, line["inputs"])} for path in line["inputs"]]:
        observation["derivedFrom"] = files
    notes = [f"{MARKS[mark].capitalize()}." for mark in bundle.about.marks]
    if line["reason"]:
        error = {"system": ABSENT, "code": "error"}
        reason = without_folders(line["reason"], line["inputs"])
        observation["dataAbsentReason"] = {"coding": [error], "text": reason}
    else:
        observation |= _findings(line, outcomes)
        notes += outcomes.remarks(line)
    observation["note"] = [{"text": note} for note in (*notes, DISCLAIMER)]
    return observation


def _date(line: Line) -> str | None:
    """The day of a dated recording. FHIR takes no time of day without its zone."""
    try:
        return date.fromisoformat(str(line.get("day") or line.get("started"))[:10]).isoformat()
    except ValueError:
        return None


def _findings(line: Line, outcomes: Outcomes) -> Resource:
    """The first quantity is the Observation's value; intervals and the rest are components."""
    row, parts = flat(line), []
    for quantity in outcomes.quantities:
        if bound := quantity.bound(line):
            parts.append(_part(quantity, bound[1]))
            parts[-1]["valueQuantity"]["comparator"] = bound[0]
        elif row.get(quantity.name) is not None:
            parts.append(_part(quantity, row[quantity.name]))
            ends = {end: f"{quantity.name}_{end}" for end in ("low", "high")}
            if all(row.get(name) is not None for name in ends.values()):
                code = _code(f"{quantity.name}_interval", f"{quantity.title}, 90% interval")
                span = {end: _amount(quantity, row[name]) for end, name in ends.items()}
                parts.append({"code": code, "valueRange": span})
    parts += [_part(*each) for each in outcomes.details(line)]
    findings = parts[0] | ({"component": parts[1:]} if parts[1:] else {})
    return findings | ({"interpretation": [{"text": line["tag"]}]} if line.get("tag") else {})


def _part(quantity: Quantity, value: float) -> Resource:
    return {"code": _code(quantity.name, quantity.title), "valueQuantity": _amount(quantity, value)}


def _code(name: str, title: str) -> Resource:
    return {"coding": [{"system": CODES, "code": name, "display": title}], "text": title}


def _amount(quantity: Quantity, value: float) -> Resource:
    return {
        "value": round(value * quantity.factor, 6),
        "unit": quantity.unit or "1",
        "system": UCUM,
        "code": quantity.ucum,
    }
