"""The 23 features of the jaw sensor's signal within a meal's chewing bouts (Yang et al. 2019)."""

import numpy as np
from numpy.typing import NDArray

from mepat_protocol.errors import Refusal

Array = NDArray[np.float64]

LONGEST_CHEWING = 6 * 3600  # seconds in one meal
MOST_BOUTS = 5000  # in one meal
LEAST_RATE = 10.0  # Hz, of the recording
FLAT = 2.0  # seconds without a change
CLIPPED = 0.25  # the share of a bout that rests on its highest or lowest value
FAULTS = {"no-data": "has a gap", "flat": "is flat", "clipped": "is clipped"}  # by refusal code

MEASURES = (
    "mean_crossings",
    "crossing_du",
    "entropy",
    "waveform_length",
    "amplitude",
    "period",
    "power",
    "max_frequency",
)
SENSOR = (
    *(f"total_{measure}" for measure in MEASURES[:-1]),
    *(f"avg_{measure}" for measure in MEASURES),
    *(f"var_{measure}" for measure in MEASURES),
)


def band_limit(samples: Array, rate: float, band: tuple[float, float], new_rate: float) -> Array:
    """The part of a bout within `band` (Hz), at `new_rate`.

    The bout is mirrored, which makes it periodic; Fourier terms outside the band are dropped,
    and the rest are summed at the new sample times.
    """
    size = round(len(samples) * new_rate / rate)
    spectrum = np.fft.rfft(np.r_[samples, samples[::-1]])
    hertz = np.arange(len(spectrum)) * rate / (2 * len(samples))
    spectrum[(hertz < band[0]) | (hertz > band[1])] = 0
    return np.fft.irfft(spectrum, 2 * size)[:size] * size / len(samples)


def bout_measures(wave: Array, rate: float, bins: int, periods: tuple[float, float]) -> Array:
    """The eight MEASURES of one bout, whose mean has been removed.

    Sign changes; the bout's length over one more than those (s); the Shannon entropy of its
    histogram (bits); Σ|x[i+1] − x[i]|; mean |x|; the lag of the highest autocorrelation within
    `periods` (s); mean x²; and the frequency of the spectrum's highest term (Hz).
    """
    crossings = np.count_nonzero(np.diff(wave > 0))
    shares = np.histogram(wave, bins)[0] / len(wave)
    shares = shares[shares > 0]
    shortest, longest = (round(period * rate) for period in periods)
    padded = 2 * max(len(wave), longest + 1)
    power = np.abs(np.fft.rfft(wave, padded)) ** 2
    autocorrelation = np.fft.irfft(power)[shortest : longest + 1]
    return np.array(
        [
            crossings,
            len(wave) / rate / (crossings + 1),
            -(shares * np.log2(shares)).sum(),
            np.abs(np.diff(wave)).sum(),
            np.abs(wave).mean(),
            (shortest + autocorrelation.argmax()) / rate,
            (wave**2).mean(),
            power.argmax() * rate / padded,
        ]
    )


def _fault(samples: Array, rate: float) -> str | None:
    if np.isnan(samples).any():
        return "no-data"
    changes = np.flatnonzero(np.diff(samples))
    if np.diff(np.r_[-1, changes, len(samples) - 1]).max() >= min(FLAT * rate, len(samples)):
        return "flat"
    on_rail = (samples == samples.min()) | (samples == samples.max())
    resting = on_rail[2:] & (samples[2:] == samples[1:-1]) & (samples[2:] == samples[:-2])
    return "clipped" if resting.sum() > CLIPPED * len(samples) else None


def sensor_features(
    signal: Array,
    signal_rate: float,
    bouts: Array,
    *,
    band: tuple[float, float],
    rate: float,
    bins: int,
    periods: tuple[float, float],
    shortest: float,
) -> dict[str, float]:
    """Totals, means and sample variances of the MEASURES over bouts of `shortest` s or more.

    `bouts` are seconds from the first sample. The signal is divided by its median size within
    the bouts, so that volts and ADC counts, at any gain and offset, give the same features.
    """
    if not signal_rate >= (needed := max(2 * band[1], LEAST_RATE)):
        raise Refusal(
            f"the recording has {signal_rate:g} samples a second; the sensor's features need "
            f"{needed:g}.",
            "Record faster.",
            code="sampling-rate",
        )
    chewing = np.abs(np.diff(bouts)).sum()
    longest = min(LONGEST_CHEWING, 2 * len(signal) / signal_rate)
    if not chewing <= longest or len(bouts) > MOST_BOUTS:
        raise Refusal(
            f"{chewing:.0f} s of chewing in {len(bouts)} bouts is more than the recording or one "
            "meal holds.",
            "Check that the times are seconds, and that the files belong together.",
            code="outside-recording",
        )
    waves = []
    for start, end in bouts[np.round(bouts[:, 1] - bouts[:, 0], 6) >= shortest]:
        first, last = (int(np.floor(time * signal_rate + 0.501)) for time in (start, end))
        samples = np.asarray(signal[max(first, 0) : max(last, 0)], float)
        where = f"the bout from {start:.1f} to {end:.1f} s"
        if len(samples) < max(0.5 * (last - first), 2):
            remedy = "Check that the two belong together."
            raise Refusal(f"{where} lies outside the recording.", remedy, code="outside-recording")
        if fault := _fault(samples, signal_rate):
            remedy = "Check the sensor and its gain."
            raise Refusal(f"the recording {FAULTS[fault]} in {where}.", remedy, code=fault)
        wave = band_limit(samples - samples.mean(), signal_rate, band, rate)
        waves.append(wave - wave.mean())
    scale = np.median(np.abs(np.concatenate(waves))) if waves else 0.0
    if scale == 0:
        return {}
    table = np.array([bout_measures(wave / scale, rate, bins, periods) for wave in waves])
    variances = table.var(axis=0, ddof=1) if len(table) > 1 else []
    values = np.r_[table.sum(axis=0)[:-1], table.mean(axis=0), variances]
    return dict(zip(SENSOR, values.tolist(), strict=False))
