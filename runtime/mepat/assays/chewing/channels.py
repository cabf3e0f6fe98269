"""Several channels, such as an IMU's axes or both masseters: reading them, and making them one."""

from collections.abc import Callable, Sequence

import numpy as np

from mepat.assays.chewing.smoothing import TINY, difference, frame_products, smooth, smooth_columns
from mepat.assays.chewing.vocabulary import CHANNELS, MOST_CHANNELS
from mepat.core.cases import Case
from mepat.readers import signals
from mepat.readers.signals import Signal
from mepat.readers.signals.timing import Mend, runs
from mepat_protocol.bundle import Recipe, Step
from mepat_protocol.errors import Refusal

RIDGE = 0.01  # of a channel's mean power; copies of one channel then have one best mix

Reader = Callable[[Sequence[str]], list[Signal]]  # the named columns of one recording


def needed_columns(recipe: Recipe) -> tuple[str, ...]:
    """The columns that the recipe was calibrated on; none if it takes a file's only one."""
    return recipe[CHANNELS.name].texts("columns") if CHANNELS.name in recipe else ()


def read_channels(case: Case, needed: Sequence[str], mend: Mend | None) -> list[Signal]:
    """The channels that the case's `column` names, separated by commas; else the `needed` ones.

    Where one is needed, a file with a single channel may call it anything. `mend` sees
    samples with uneven times before they are interpolated.
    """

    def read(columns: Sequence[str | None]) -> list[Signal]:
        settings = {name: case.get(name) for name in ("rate", "timezone")}
        return signals.read_signals(case["recording"], columns, mend=mend, **settings)

    given = case.get("column")
    if given is not None:
        found = _named(read, given)
    elif len(needed) > 1:
        found = _needed(read, needed)
    else:
        try:
            found = read([None])
        except Refusal as refusal:
            if not needed or refusal.code != "several-columns":
                raise
            found = _needed(read, needed)
    if len({(each.rate, len(each.values), each.start) for each in found}) > 1:
        raise Refusal(
            "its channels differ in rate or length.",
            "Name channels that were sampled together with {column}.",
            code="channel-count",
        )
    return found


def _named(read: Reader, given: str) -> list[Signal]:
    try:
        return read([given])  # a heading may itself hold a comma
    except Refusal as refusal:
        if "," not in given or refusal.code != "missing-column":
            raise
    names = [name.strip() for name in given.split(",")]
    if len({name.casefold() for name in names if name}) < len(names) or len(names) > MOST_CHANNELS:
        raise Refusal(
            f"'{given}' is no list of up to {MOST_CHANNELS} different columns.",
            "Give {column} as in x,y,z.",
            code="channel-count",
        )
    found = read(names)
    if len({each.column for each in found}) < len(found):
        raise Refusal(
            f"'{given}' names one channel twice.",
            "Name each once in {column}.",
            code="channel-count",
        )
    return found


def _needed(read: Reader, needed: Sequence[str]) -> list[Signal]:
    try:
        return read(needed)
    except Refusal as refusal:
        if refusal.code == "missing-column":
            refusal.remedy = (
                f"The bundle needs {', '.join(needed)}. If the file has other names for its "
                "channels, give those with {column}."
            )
        raise


def check_count(count: int, recipe: Recipe) -> None:
    """Refuse another number of channels than the recipe's."""
    needed = needed_columns(recipe)
    if count != max(len(needed), 1):
        wanted = f"{len(needed)} channels ({', '.join(needed)})" if needed[1:] else "one channel"
        raise Refusal(
            f"the bundle takes {wanted}, not {count}.",
            "Name as many with {column}.",
            code="channel-count",
        )


def combined(channels: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """One signal from `channels` (× samples), which are NaN in the same places.

    At each moment it is the mix that has the largest share of its power in the chewing band. So
    it follows the side that chews, whatever each channel's unit and however the sensor is turned.
    """
    result = np.full(channels.shape[1], np.nan)
    for first, last in runs(np.isfinite(channels[0])).tolist():
        result[first:last] = _best_mix(channels[:, first:last], rate, step)
    return result


def _best_mix(channels: np.ndarray, rate: int, step: Step) -> np.ndarray:
    fine, coarse, level = (
        np.array([smooth(each, sigma * rate) for each in channels])
        for sigma in step.numbers("band")
    )
    whole = difference(channels, level)
    sizes = np.sqrt(np.mean(whole * whole, axis=1, keepdims=True) + TINY)
    whole /= sizes
    inside, total = (_covariances(each, rate, step) for each in ((fine - coarse) / sizes, whole))
    ridge = RIDGE * np.trace(total, axis1=1, axis2=2) / len(channels) + TINY
    whitening = np.linalg.inv(np.linalg.cholesky(total + ridge[:, None, None] * np.eye(len(sizes))))
    best = np.linalg.eigh(whitening @ inside @ whitening.mT)[1][:, :, -1:]
    weights = (whitening.mT @ best)[:, :, 0]
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    # An eigenvector has no sign: each takes that whose mix agrees with the mix before it.
    weights[0] *= np.sign(weights[0, np.abs(weights[0]).argmax()])
    agreement = np.einsum("ti,tij,tj->t", weights[:-1], total[1:], weights[1:])
    weights[1:] *= np.cumprod(np.where(agreement < 0, -1, 1))[:, None]
    samples, centres = np.arange(whole.shape[1]), (np.arange(len(weights)) + 0.5) * rate - 0.5
    pairs = zip(whole, weights.T, strict=True)
    return np.sum([each * np.interp(samples, centres, own) for each, own in pairs], axis=0)


def _covariances(channels: np.ndarray, rate: int, step: Step) -> np.ndarray:
    """Seconds × channels × channels: the mean products around each whole second."""
    cut = channels[:, : channels.shape[1] // rate * rate]
    products = np.column_stack([frame_products(one, other, rate) for one in cut for other in cut])
    return smooth_columns(products, step.number("window")).reshape(-1, len(cut), len(cut))
