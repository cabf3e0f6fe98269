"""Results as a FHIR R4 Bundle of Observations, with UCUM units.

No LOINC or SNOMED CT code is claimed: the codes are mepat's own, and are the results' keys.
"""

import json
import uuid
from collections.abc import Sequence
from typing import Any

from mepat.clinic.result_files import Entry, Results, Row, read_entries
from mepat.clinic.views.outcomes import Outcomes, Quantity, outcomes_of
from mepat.core.results import without_folders
from mepat.documents.performance import shown_marks
from mepat.documents.wording import DISCLAIMER, mark_warnings
from mepat.readers.tables import column_key
from mepat_protocol.bundle import NOT_STATED, Bundle
from mepat_protocol.errors import Refusal

Resource = dict[str, Any]

UCUM = "http://unitsofmeasure.org"
ABSENT = "http://terminology.hl7.org/CodeSystem/data-absent-reason"
INTERPRETATION = "http://terminology.hl7.org/CodeSystem/v3-ObservationInterpretation"
VERDICTS = {"below": ("L", "Low"), "within": ("N", "Normal"), "above": ("H", "High")}
CODES = f"urn:uuid:{uuid.uuid5(uuid.NAMESPACE_OID, 'mepat result keys')}"
SHEET_COLUMN = f"urn:uuid:{uuid.uuid5(uuid.NAMESPACE_OID, 'mepat sheet column')}"


def fhir_bundle(results: Sequence[Results | Sequence[Results]], bundle: Bundle) -> Resource:
    """A collection, ready for `json.dumps`: a Device for the bundle, an Observation per result.

    A refusal is a cancelled Observation with its reason. Inputs are named without their folders.
    """
    outcomes, device = outcomes_of(bundle.test), _entry(_device(bundle))
    entries = [device]
    for number, result in enumerate(read_entries(*results), 1):
        observation = _observation(_checked_row(result, outcomes, bundle), outcomes, bundle)
        if date := result.date:
            observation["effectiveDateTime"] = date
        if own := result.own_columns:
            observation["extension"] = [_sheet_column(*each) for each in own.items()]
        observation["device"] = {"reference": device["fullUrl"]}
        entries.append(_entry(observation, number))
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


def _checked_row(result: Entry, outcomes: Outcomes, bundle: Bundle) -> Row:
    own = set(map(column_key, result.own_columns))
    row = {k: cell for k, cell in result.row(outcomes).items() if column_key(k) not in own}
    if row.get("bundle") != bundle.digest or result.test not in (None, bundle.test):
        remedy = "Give the bundle that made it, or run this one again."
        cause = f"{result.place}: not made with this bundle, but with {row.get('bundle', 'none')}."
        raise Refusal(cause, remedy, code="other-bundle")
    if "reason" not in row and not any(each.name in row for each in outcomes.quantities):
        cause = f"{result.place}: it has no value and no reason."
        raise Refusal(cause, "Export what `mepat run` wrote.", code="no-results")
    return row


def _sheet_column(name: str, value: str) -> Resource:
    parts = [{"url": "name", "valueString": name}, {"url": "value", "valueString": value}]
    return {"url": SHEET_COLUMN, "extension": parts}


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


def _observation(row: Row, outcomes: Outcomes, bundle: Bundle) -> Resource:
    inputs, reason = row.get("inputs", []), row.get("reason")
    observation: Resource = {
        "resourceType": "Observation",
        # Nobody has reviewed the result, and that is what "final" would say.
        "status": "cancelled" if reason else "preliminary",
        "code": _code(bundle.test, outcomes.title),
        "method": {"text": f"{outcomes.title}, {bundle.method} method"},
    }
    if "subject" in row:
        observation["subject"] = {"type": "Patient", "identifier": {"value": row["subject"]}}
    if "visit" in row:
        observation["encounter"] = {"type": "Encounter", "display": row["visit"]}
    if inputs:
        observation["derivedFrom"] = [{"display": without_folders(p, inputs)} for p in inputs]
    notes = [f"{warning}." for warning in mark_warnings(shown_marks(bundle))]
    if reason:
        error = [{"system": ABSENT, "code": "error"}]
        observation["dataAbsentReason"] = {"coding": error, "text": without_folders(reason, inputs)}
    else:
        observation |= _findings(row, outcomes)
        notes += outcomes.remarks(row)
    observation["note"] = [{"text": note} for note in (*notes, DISCLAIMER)]
    return observation


def _findings(row: Row, outcomes: Outcomes) -> Resource:
    """The first quantity is the Observation's value; intervals and the rest are components."""
    parts = []
    for quantity in outcomes.quantities:
        if bound := quantity.bound(row):
            parts.append(_part(quantity, bound[1]))
            parts[-1]["valueQuantity"]["comparator"] = bound[0]
        elif quantity.name in row:
            parts.append(_part(quantity, row[quantity.name]))
            ends = {end: f"{quantity.name}_{end}" for end in ("low", "high")}
            if all(name in row for name in ends.values()):
                code = _code(f"{quantity.name}_interval", f"{quantity.title}, 90% interval")
                span = {end: _amount(quantity, row[name]) for end, name in ends.items()}
                parts.append({"code": code, "valueRange": span})
    parts += [_part(*each) for each in outcomes.details(row)]
    findings = parts[0] | ({"component": parts[1:]} if parts[1:] else {})
    return findings | _interpretation(row, outcomes)


def _interpretation(row: Row, outcomes: Outcomes) -> Resource:
    """The verdict with its healthy range. Only a result that has none gets its tag."""
    if (verdict := row.get("verdict")) not in VERDICTS:
        tag = row.get(outcomes.tag_key or "")
        return {"interpretation": [{"text": tag}]} if tag else {}
    code, display = VERDICTS[verdict]
    coding = [{"system": INTERPRETATION, "code": code, "display": display}]
    text = f"{verdict.capitalize()} the healthy range"
    ends = {
        end: _amount(outcomes.quantities[0], row[f"healthy_{end}"])
        for end in ("low", "high")
        if f"healthy_{end}" in row
    }
    reference = {"referenceRange": [ends]} if ends else {}
    return {"interpretation": [{"coding": coding, "text": text}], **reference}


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
