"""A bundle's performance on other labelled data."""

import math
from collections.abc import Sequence
from typing import Any

import mepat
from mepat.reports.page import shown
from mepat.requests import AnyPath
from mepat_calibrations.calibrating import labelled_cases
from mepat_calibrations.calibration import calibration_of
from mepat_calibrations.outcome import Outcome
from mepat_calibrations.work import Work
from mepat_protocol.bundle import Figure


def evaluate(
    bundle: AnyPath,
    samples: AnyPath,
    *,
    trust: Sequence[AnyPath] = (),
    jobs: int | None = None,
    **options: Any,
) -> Outcome:
    """A bundle's performance on labelled data; "worse" where clearly worse than it states."""
    loaded = mepat.load(bundle, trust=trust).bundle
    calibration, work = calibration_of(loaded.test), Work(loaded.method, jobs=jobs)
    found = calibration.evaluate(loaded, labelled_cases(loaded.test, samples, options), work)
    stated = loaded.performance.figures
    worse = [
        f"{name} is {shown(found.figures[name].value)} here, against the bundle's "
        f"{shown(stated[name].value)}."
        for name, better in calibration.headline.items()
        if name in stated and name in found.figures
        if clearly_worse(found.figures[name], stated[name], better)
    ]
    reason = " ".join(["Clearly worse than stated:", *worse]) if worse else None
    return Outcome("worse" if worse else "ok", reason, loaded, found, work.refused)


def clearly_worse(found: Figure, stated: Figure, better: str) -> bool:
    """Whether the 95% interval of the difference, from the two intervals' arms, excludes 0."""
    lower, higher = (stated, found) if better == "lower" else (found, stated)
    up = 0 if lower.high is None else lower.high - lower.value
    down = 0 if higher.low is None else higher.value - higher.low
    return higher.value - lower.value > math.hypot(up, down)
