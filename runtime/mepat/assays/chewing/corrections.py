"""Bouts that a person coded or corrected, which stand in place of those that a bundle finds."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mepat.core.cases import Case
from mepat.readers.annotations import Annotations, left_out_in_words, read_annotations
from mepat_protocol.errors import Refusal

_FIELDS = ("bites", "bouts", "chews", "swallows", "clock", "unknown", "brief_spans")


def annotations_of(case: Case) -> Annotations:
    """The case's coded bouts. A label with no text, as Audacity makes them, is a bout."""
    labels = {"": "chew", **case.get("labels", {})}
    return read_annotations(case["annotations"], labels, case["recording"], case.get("subject"))


def uncorrected(case: Case) -> Case:
    """The case without its annotations, for a calibration, in which they are the truth."""
    return replace(case, values={k: v for k, v in case.values.items() if k != "annotations"})


def corrections_record(case: Case) -> dict[str, np.ndarray]:
    """What the case's annotations add to its record; nothing if it has none.

    A file with no events says that nothing was chewed. One with other events alone is refused.
    """
    if case.get("annotations") is None:
        return {}
    coded, name = annotations_of(case), case["annotations"]
    if not len(coded.bouts) and coded.unknown:
        raise Refusal(
            f"{name}: it holds no chewing bout, and has {left_out_in_words(coded.unknown)}.",
            "Say what each label stands for with {labels}.",
            code="unknown-label",
            choices=list(coded.unknown[:40]),
        )
    if not len(coded.bouts) and len(coded.bites) + len(coded.swallows):
        raise Refusal(
            f"{name}: it holds bites or swallows, and no chewing bout.",
            "Code the bouts as 'chewing', or leave out {annotations}.",
            code="missing-events",
        )
    return {f"coded_{name}": np.asarray(getattr(coded, name)) for name in _FIELDS}


def corrections_in(record: Mapping[str, np.ndarray]) -> Annotations | None:
    """The reverse of `corrections_record`."""
    if "coded_clock" not in record:
        return None
    if record["coded_clock"].dtype.kind != "U":  # no self-test can store text
        raise Refusal("a self-test holds no corrections.", code="bad-record")
    bites, bouts, chews, swallows, clock, unknown, brief = (record[f"coded_{n}"] for n in _FIELDS)
    labels = tuple(unknown.tolist())
    return Annotations(bites, bouts, chews, swallows, clock.item(), labels, bool(brief))
