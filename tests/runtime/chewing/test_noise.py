import numpy as np
import pandas as pd
import pytest

import mepat
from mepat.assays.chewing.noise import contrast

BOUTS = pd.DataFrame({"start": [5, 35], "end": [25, 55], "label": "chew"})


def test_contrast_is_the_ratio_of_power_densities():
    """A tone's power of 1/2 spreads over Hann's 1.5 bins of 0.25 Hz, unit noise's over 10 Hz."""
    times = np.arange(20 * 4000) / 20
    values = np.sin(2 * np.pi * 1.5 * times) + np.random.default_rng(0).standard_normal(len(times))
    expected = 1 + (0.5 / 0.375) / (1 / 10)
    assert contrast(values, 20, np.array([[0, 4000]])) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("rate", [20, 100, 1000])
def test_a_sensor_that_came_off_gives_no_count(rate):
    noise = np.random.default_rng(rate).standard_normal(60 * rate)
    [result] = mepat.measure("chewing", (noise, rate), annotations=BOUTS)
    assert result.status == "refused" and "only noise" in result.reason


def test_chewing_no_larger_than_the_noise_is_counted():
    times = np.arange(6000) / 100
    values = np.sin(2 * np.pi * 1.5 * times) + np.random.default_rng(0).standard_normal(6000)
    [result] = mepat.measure("chewing", (values, 100), annotations=BOUTS)
    assert result.features["chews"] == pytest.approx(60, abs=4)
