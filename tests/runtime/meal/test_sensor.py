from statistics import mean, variance

import numpy as np
import pytest
from scipy.optimize import brentq

from mepat.assays.meal.meals import Meal, signal_features
from mepat.assays.meal.sensor import SENSOR
from mepat.assays.meal.vocabulary import SIGNAL
from mepat.readers.annotations import Annotations
from mepat_protocol.errors import Refusal

WAVES = [(5, 20, 1.15, 1.0), (30, 10, 1.85, 2.0)]  # start, seconds, Hz, height
BOUTS = np.array([(start, start + seconds) for start, seconds, *_ in WAVES], float)


def recording(rate=50):
    signal = np.zeros(45 * rate)
    for start, seconds, hertz, height in WAVES:
        times = (np.arange(seconds * rate) + 0.5) / rate
        signal[start * rate :][: len(times)] = height * np.cos(2 * np.pi * hertz * times)
    return signal


def features(signal, rate=50, bouts=BOUTS):
    none = np.empty((0, 2))
    events = Annotations(none, bouts, np.ones(len(bouts)), none)
    return signal_features(Meal(events, signal, rate), SIGNAL())


def test_two_cosines_worked_out_on_paper():
    # The share of a cosine of height h that lies within ±m is 2/π asin(m/h).
    scale = brentq(lambda m: (2 * np.arcsin(m) + np.arcsin(m / 2)) / 3 - np.pi / 4, 0, 1)
    shares = np.diff(np.arcsin(np.linspace(-1, 1, 17))) / np.pi
    low, high = 1 / scale, 2 / scale
    per_bout = {
        "mean_crossings": [46, 37],
        "crossing_du": [20 / 47, 10 / 38],
        "entropy": [-(shares * np.log2(shares)).sum()] * 2,
        "waveform_length": [4 * 23 * low, 4 * 18.5 * high],
        "amplitude": [2 / np.pi * low, 2 / np.pi * high],
        "period": [0.86, 0.54],  # 1 / 1.15 and 1 / 1.85, to a sample
        "power": [low**2 / 2, high**2 / 2],
        "max_frequency": [1.15, 1.85],
    }
    wanted = {
        f"{prefix}_{name}": float(statistic([float(each) for each in values]))
        for name, values in per_bout.items()
        for prefix, statistic in (("total", sum), ("avg", mean), ("var", variance))
    }
    assert features(recording()) == pytest.approx(
        {name: wanted[name] for name in SENSOR}, rel=0.02, abs=1e-4
    )


def test_gain_offset_rate_and_hum_change_nothing():
    clean = features(recording())
    assert features(2048 + 310 * recording()) == pytest.approx(clean)
    hum = 0.3 * np.sin(2 * np.pi * 50 * np.arange(45_000) / 1000)
    assert features(recording(1000) + hum, 1000) == pytest.approx(clean, rel=0.05, abs=1e-3)


def test_one_bout_has_no_variances():
    assert set(features(recording(), bouts=BOUTS[:1])) == {n for n in SENSOR if "var_" not in n}


def spoiled(value):
    signal = recording()
    signal[400:550] = value
    return signal


@pytest.mark.parametrize(
    ("signal", "rate", "cause"),
    [
        (spoiled(np.nan), 50, "has a gap in the bout from 5.0 to 25.0 s"),
        (spoiled(0.2), 50, "is flat"),
        (np.clip(recording(), -0.5, 0.5), 50, "is clipped"),
        (recording()[:1400], 50, "outside the recording"),
        (recording()[:100], 50, "more than the recording"),
        (recording(8), 8, "Record faster"),
    ],
)
def test_a_faulty_recording_is_refused(signal, rate, cause):
    with pytest.raises(Refusal, match=cause):
        features(signal, rate)
