"""Refusing a recording whose rhythm comes from another kind of sensor than the calibration's.

Gain, offset and drift say nothing of a sensor, but what else it feels does. On the jaw, chewing is
the largest movement there is; on a necklace, each turn of the head dwarfs it.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from mepat.core.pipeline import Example
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

SENSOR_FEATURES = ("rhythm_mid", "steadiness_2", "clutter")


def is_another_sensor(features: Mapping[str, np.ndarray], step: Step) -> bool:
    """Whether there is rhythm enough to judge by, and most of it is dwarfed by other movement."""
    rhythm, steadiness, clutter = (features[name] for name in SENSOR_FEATURES)
    rhythmic = rhythm > step.number("rhythm")
    steady = np.count_nonzero(rhythmic & (steadiness > step.number("steadiness")))
    if steady < max(step.number("frames"), step.number("steady_share") * len(rhythm)):
        return False
    return bool(np.mean(clutter[rhythmic] > step.number("clutter")) > step.number("share"))


def check_sensor(features: Mapping[str, np.ndarray], step: Step) -> None:
    """Refuse a recording of another kind of sensor."""
    if is_another_sensor(features, step):
        raise Refusal(
            "another kind of sensor: other movement is far larger than its rhythm, unlike in the "
            "recordings that this bundle was calibrated on, so a count could be far off.",
            "Check {column} and that the sensor is fixed, or use a bundle that was calibrated on "
            "this sensor.",
            code="another-sensor",
        )


def sensor_examples(step: Step) -> Iterator[Example]:
    """Frames whose answer follows from the step's parameters, for self-tests."""
    count, limits = step.integer("frames"), ("rhythm", "steadiness", "clutter")
    past = {
        name: [step.number(limit) + 1] * count
        for name, limit in zip(SENSOR_FEATURES, limits, strict=True)
    }
    for name, values in past.items():
        yield past | {name: [value - 2 for value in values]}, None
    yield {name: values[1:] for name, values in past.items()}, None
    if step.number("share") < 1:
        yield past, "another-sensor"
