"""The epochs of Sazonov and Fontana (2012) and their 250 features, under the paper's numbers."""

from collections.abc import Sequence

import numpy as np

from mepat.assays.chewing import scalars
from mepat.assays.chewing.butterworth import band_pass
from mepat.assays.chewing.scalars import logarithm, ratio
from mepat_protocol.bundle import Step

COUNT = 250
BLOCKS = ("{f}", "{n}", "{f}/{n}", "{n}/{f}", "{f}*{n}")


def feature_name(number: int, lag: int = 0) -> str:
    """f193 of the epoch itself, f193_b1 of the one before, f193_a1 of the one after."""
    return f"f{number}" + (f"_{'b' if lag < 0 else 'a'}{abs(lag)}" if lag else "")


def feature_names(
    lag: int, numbers: Sequence[int] = range(1, COUNT + 1)
) -> dict[str, tuple[int, int]]:
    """Each name with its number and lag; a number's lags stand together."""
    lags = range(-lag, lag + 1)
    return {feature_name(number, each): (number, each) for number in numbers for each in lags}


def description(number: int) -> str:
    """As in Table II: 193 is "mean time between peaks (logF/logNF)"."""
    block, scalar = divmod(number - 1, 25)
    scale = "log" if block >= 5 else ""
    return f"{scalars.NAMES[scalar]} ({BLOCKS[block % 5].format(f=f'{scale}F', n=f'{scale}NF')})"


def combined(filtered: np.ndarray, unfiltered: np.ndarray) -> np.ndarray:
    """Equations 1 to 3: F, NF, F/NF, NF/F and F·NF, then the same of their logarithms."""
    pairs = [(filtered, unfiltered), (logarithm(filtered), logarithm(unfiltered))]
    return np.hstack([each for f, n in pairs for each in (f, n, ratio(f, n), ratio(n, f), f * n)])


def epoch_spans(stretches: np.ndarray, length: int) -> np.ndarray:
    """Each stretch cut into spans of `length` samples; its last may be shorter."""
    spans = [
        (start, min(start + length, last))
        for first, last in stretches.tolist()
        if last - first >= length
        for start in range(first, last, length)
    ]
    return np.array(spans, int).reshape(-1, 2)


def epoch_features(
    values: np.ndarray, rate: int, spans: np.ndarray, names: Sequence[str], step: Step
) -> np.ndarray:
    """The named features of each span; a short one is judged by the whole epoch that ends with it.

    The signal is normalised as (x − m) / median |x − m|, with m its median.
    """
    known = feature_names(step.integer("lag"))
    numbers, lags = np.array([known[name] for name in names]).T
    wanted = set(((numbers - 1) % 25 + 1).tolist())
    length, bins = round(step.number("seconds") * rate), step.integer("bins")
    median, scale = _median_and_scale(values)
    band, order = tuple(step.numbers("band")), step.integer("order")
    settling = round(step.number("settling") * rate)
    result = np.empty((len(spans), len(names)))
    breaks = np.flatnonzero(spans[1:, 0] != spans[:-1, 1]) + 1
    for rows in np.split(np.arange(len(spans)), breaks) if len(spans) else ():
        first, last = spans[rows[0], 0], spans[rows[-1], 1]
        table = np.empty((2, len(rows), 25))
        for row, end in enumerate(spans[rows, 1].tolist()):
            begin = max(end - length - settling, first)
            part = (values[begin : min(end + settling, last)] - median) / scale
            for kind, each in enumerate((band_pass(part, rate, band, order), part)):
                table[kind, row] = scalars.scalars(
                    each[end - length - begin : end - begin], rate, bins, wanted
                )
        neighbours = np.clip(np.arange(len(rows))[:, None] + lags, 0, len(rows) - 1)
        result[rows] = combined(*table)[neighbours, numbers - 1]
    return result


def _median_and_scale(values: np.ndarray) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    median = float(np.median(known, overwrite_input=True))
    known -= median
    np.abs(known, out=known)
    return median, float(np.median(known, overwrite_input=True) or known.mean() or 1)
