"""The paper's scalars and features, against values worked on paper."""

import math

import numpy as np
import pytest
from scipy.signal import butter, sosfiltfilt

from mepat.assays.chewing import epochs
from mepat.assays.chewing.butterworth import band_pass
from mepat.assays.chewing.scalars import scalars
from mepat.assays.chewing.vocabulary import EPOCHS

EVERY = range(1, 26)


def test_the_scalars_of_eight_samples():
    # Crossings after samples 0, 1, 3 and 6; peaks at 1 and 4; 2 samples a second.
    found = dict(enumerate(scalars(np.array([-1.0, 3, -1, -1, 2, 2, 1, -3]), 2, 2, EVERY), 1))
    rms = math.sqrt(30 / 8)
    expected = {
        **{1: rms, 2: 1, 3: math.log2(30), 4: 1.75, 5: 3, 6: 1.5, 7: 3 / rms, 8: rms / 1.75},
        **{9: 4, 10: 1, 11: 1.5, 12: 1, 13: 0.5, 14: math.sqrt(1 / 6)},
        15: math.log2(6) / 6 + math.log2(3) / 3 + 1 / 2,
        **{16: 2, 17: 0, 18: 1.5, 19: 0, 20: 0.5, 21: 2},
        25: math.log(7) / (math.log(7) + math.log(4 / 16)),
    }
    assert {number: found[number] for number in expected} == pytest.approx(expected)


def test_the_spectrum_of_two_tones():
    turns = 2 * np.pi * np.arange(1000) / 100
    found = scalars(2 * np.sin(1.5 * turns) + np.sin(4 * turns), 100, 32, EVERY)
    entropy = -0.8 * math.log2(0.8) - 0.2 * math.log2(0.2)
    assert found[21:24] == pytest.approx([entropy, math.sqrt(1.25 / 500 - (1.5 / 500) ** 2), 1.5])


@pytest.mark.parametrize("epoch", [np.zeros(300), np.ones(300), np.arange(300.0)])
def test_no_feature_is_undefined(epoch):
    row = scalars(epoch, 20, 32, EVERY)[None]
    assert np.isfinite(epochs.combined(row, 0 * row)).all()
    assert np.isfinite(epochs.combined(row, row)).all()


def test_the_ten_blocks():
    blocks = epochs.combined(np.full((1, 25), math.e**2), np.full((1, 25), math.e))[0, ::25]
    assert blocks == pytest.approx(
        [math.e**2, math.e, math.e, 1 / math.e, math.e**3, 2, 1, 2, 0.5, 2]
    )
    assert epochs.description(193) == "mean time between peaks (logF/logNF)"
    assert [len(epochs.feature_names(lag)) for lag in range(3)] == [250, 750, 1250]


def features(values, names, **settings):
    spans = epochs.epoch_spans(np.array([[0, len(values)]]), 1500)
    return epochs.epoch_features(values, 100, spans, names, EPOCHS(seconds=15, **settings))


@pytest.mark.parametrize(("hertz", "passed"), [(1.8, 1), (1.25, 0.5), (2.5, 0.5), (0.5, 0), (6, 0)])
def test_the_filter_passes_the_papers_band(hertz, passed):
    values = np.sin(2 * np.pi * hertz * np.arange(4500) / 100)
    assert features(values, ["f51"])[1, 0] == pytest.approx(passed, abs=0.01)


@pytest.mark.parametrize("order", [1, 3, 4, 8])
@pytest.mark.parametrize("band", [(1.25, 2.5), (0.1, 9), (0.1, 0.11), (8.9, 9)])
@pytest.mark.parametrize(("rate", "seconds"), [(20, 15), (100, 50), (100, 180)])
def test_the_filter_equals_scipys(order, band, rate, seconds):
    values = 3 + np.random.default_rng(order).normal(size=rate * seconds).cumsum() / 10
    expected = sosfiltfilt(butter(order, band, "bandpass", fs=rate, output="sos"), values)
    np.testing.assert_allclose(band_pass(values, rate, band, order), expected, rtol=0, atol=1e-9)


def test_lags_and_normalisation():
    values = np.random.default_rng(0).normal(size=5000) * np.linspace(1, 3, 5000)
    found = features(values, ["f26_b2", "f26", "f26_a1"], lag=2)
    assert len(found) == 4
    np.testing.assert_array_equal(found[:, 0], found[[0, 0, 0, 1], 1])
    np.testing.assert_array_equal(found[:, 2], found[[1, 2, 3, 3], 1])
    normal = (values - np.median(values)) / np.median(np.abs(values - np.median(values)))
    assert found[3, 1] == pytest.approx(np.sqrt(np.mean(normal[-1500:] ** 2)))
    np.testing.assert_allclose(features(900 + 40 * values, ["f26"])[:, 0], found[:, 1])
