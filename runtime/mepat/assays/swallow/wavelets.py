"""The paper's features: six statistics and AR(7) of the raw signal and of six wavelet levels."""

import numpy as np

LEVELS = 6
FLOW_LEVELS = 4  # 125 to 2000 Hz at 4 kHz; levels 5 and 6 hold the throat's movement
SOURCES = ("raw", *(f"level{level}" for level in range(1, LEVELS + 1)))
STATISTICS = ("maximum", "mean", "sd", "power", "skewness", "kurtosis")
AR_ORDER = 7
AR_NAMES = tuple(f"ar{lag}" for lag in range(1, AR_ORDER + 1))
_TINY = 1e-30

# Daubechies' low-pass analysis filter with four vanishing moments, the format's only wavelet.
LOW_PASS = {
    "db4": np.array(
        [
            *(-0.010597401785069032, 0.0328830116668852, 0.030841381835560764),
            *(-0.18703481171909309, -0.027983769416859854, 0.6308807679298589),
            *(0.7148465705529157, 0.2303778133088965),
        ]
    )
}


def normalise(phase: np.ndarray) -> np.ndarray:
    """The phase less its mean, over its extreme value: gain, offset and polarity drop out."""
    centred = phase - phase.mean()
    return centred / (centred[np.argmax(np.abs(centred))] or 1.0)


def decompose(phase: np.ndarray, wavelet: str) -> list[np.ndarray]:
    """The detail coefficients of levels 1 (the highest octave) to 6, with symmetric ends."""
    low = LOW_PASS[wavelet]
    high = -low[::-1] * (-1) ** np.arange(len(low))
    details = []
    for _ in range(LEVELS):
        padded = np.pad(phase, len(low) - 1, "symmetric")
        phase, detail = (np.convolve(padded, each, "valid")[1::2] for each in (low, high))
        details.append(detail)
    return details


def statistics(values: np.ndarray) -> np.ndarray:
    """Maximum, mean, sqrt(m2), mean square, m3 / m2^1.5 and m4 / m2^2; m are central moments."""
    centred = values - values.mean()
    squares = centred**2
    m2, m3, m4 = squares.mean(), (squares * centred).mean(), (squares**2).mean()
    shape = [m3 / m2**1.5, m4 / m2**2] if m2 > _TINY else [0, 0]
    return np.array([values.max(), values.mean(), np.sqrt(m2), np.mean(values**2), *shape])


def autoregression(values: np.ndarray, order: int = AR_ORDER, noise: float = 0) -> np.ndarray:
    """a1 to ap of x[t] = c + a1 x[t-1] + ... + ap x[t-p] + error, by the Yule-Walker equations.

    They are solved as if white `noise` of that share of the variance were added.
    """
    centred = values - values.mean()
    covariance = np.correlate(np.pad(centred, (0, order)), centred, "valid") / len(values)
    if covariance[0] <= _TINY:
        return np.zeros(order)
    covariance[0] *= 1 + noise
    lags = np.arange(order)
    return np.linalg.solve(covariance[np.abs(lags[:, None] - lags)], covariance[1:])


def high_to_low_ratio(details: list[np.ndarray]) -> float:
    """The sum of |coefficient| over levels 1 to 4, over that of levels 5 and 6."""
    sums = [np.abs(detail).sum() for detail in details]
    return float(sum(sums[:FLOW_LEVELS]) / max(sum(sums[FLOW_LEVELS:]), _TINY))
