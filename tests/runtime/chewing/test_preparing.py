"""Smoothing, resampling, and which parts of a recording hold data."""

import numpy as np
import pytest
from scipy import ndimage, signal

from mepat.assays.chewing import smoothing
from mepat.assays.chewing.activity import active_frames
from mepat.assays.chewing.baseline import without_baseline
from mepat.assays.chewing.usable import faults, level_spacing, no_data, resolution
from mepat.assays.chewing.vocabulary import ACTIVITY, BASELINE, USABLE
from mepat.readers.resampling import resample
from mepat.readers.signals.timing import runs
from mepat_protocol.errors import Refusal


def noise(samples, seed=0):
    return np.random.default_rng(seed).normal(size=samples)


@pytest.mark.parametrize(
    ("samples", "reach"), [(200, 1), (200, 12), (7, 30), (40_001, 25), (50, 0)]
)
def test_windows_agree_with_scipy(samples, reach):
    table = noise(3 * samples).reshape(-1, 3)
    sigma, size = max(reach, 1) / 3, 2 * reach + 1
    expected = ndimage.gaussian_filter1d(table, sigma, axis=0, radius=max(reach, 1))
    np.testing.assert_allclose(smoothing.smooth(table[:, 0], sigma), expected[:, 0], atol=1e-12)
    np.testing.assert_allclose(smoothing.smooth_columns(table, sigma), expected, atol=1e-12)
    means = ndimage.uniform_filter1d(table, size, axis=0)
    np.testing.assert_allclose(smoothing.mean_around(table, reach), means, atol=1e-12)
    least = ndimage.minimum_filter1d(table[:, 0], size)
    np.testing.assert_array_equal(smoothing.least_around(table[:, 0], reach), least)


def test_a_constant_has_no_band():
    fine, coarse = (smoothing.smooth(np.full(100, 1635.1), sigma) for sigma in (0.8, 6.4))
    assert not smoothing.difference(fine, coarse).any()


@pytest.mark.parametrize("rate", [16, 20, 25, 51, 100, 128, 1000])
def test_resampling_keeps_time_gaps_and_offset(rate):
    def wave(times):
        return 1e6 + np.sin(2 * np.pi * 1.3 * times)

    times = np.arange(90 * rate) / rate
    values = np.where((times >= 10) & (times < 12.33), np.nan, wave(times))
    new, new_times = resample(values, rate, 20, runs(np.isfinite(values))), np.arange(1800) / 20
    np.testing.assert_allclose(runs(np.isnan(new)) / 20, [[10, 12.35]], atol=0.06)
    away = np.abs(new_times[:, None] - [0, 10, 11, 12.33, 90]).min(axis=1) > 1
    np.testing.assert_allclose(new[away], wave(new_times)[away], rtol=0, atol=0.002)


@pytest.mark.parametrize(("up", "down"), [(1, 5), (5, 4), (5, 32)])
def test_resampling_agrees_with_scipy(up, down):
    values, wider = noise(70_001), max(up, down)
    taps = signal.firwin(20 * wider + 1, 1 / wider, window=("kaiser", 8))
    for phase in range(up):
        taps[phase::up] /= up * taps[phase::up].sum()
    expected = signal.resample_poly(values, up, down, window=taps, padtype="edge")
    found = resample(values, 4 * down, 4 * up, np.array([[0, len(values)]]))
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_each_cause_of_no_data():
    values = noise(12_000)
    values[2000:2500] = np.nan
    values[3000:3600] = 0.25
    values[8000:9000] = np.clip(30 * values[8000:9000], -9, 9)
    found = no_data(faults(values, 100, USABLE()), 100, start=1000)
    assert [tuple(each.values()) for each in found] == [
        (1020, 1025, "gap"),
        (1025, 1030, "brief"),
        (1030, 1036, "flat"),
        (1080, 1090, "clipped"),
    ]


def test_a_coarse_quiet_signal_is_not_clipped():
    assert not faults(np.round(0.4 * noise(6000)).clip(-1, 1), 100, USABLE()).any()


@pytest.mark.parametrize(
    ("values", "rate", "cause"),
    [
        (noise(900), 100, r"too short, at 9\.0 s"),
        (np.full(6000, 3.0), 100, "flat"),
        (np.clip(noise(6000), -0.5, 0.5), 100, "clipped in 100%"),
        (noise(600), 10, "too slowly, at 10 Hz"),
        (np.where(np.arange(6000) % 800 < 100, np.nan, noise(6000)), 100, "between its gaps"),
    ],
)
def test_refusals(values, rate, cause):
    with pytest.raises(Refusal, match=cause):
        faults(values, rate, USABLE())


@pytest.mark.parametrize("gain", [1e-6, 1, 1e6])
def test_only_movement_is_active(gain):
    values = noise(12_000)
    values[6000:6400] += 10 * np.sin(2 * np.pi * 1.5 * np.arange(400) / 20)
    active, _ = active_frames(gain * values, 20, 10, 0, ACTIVITY())
    assert active[600:640].all()
    assert active.sum() < 100


def test_a_flickering_last_bit_is_not_active():
    values = 0.25 * np.round(0.6 * np.sin(2 * np.pi * 1.5 * np.arange(64_001) / 20))
    values[500:503] = 0.01, 0.02, 0.03  # a bridged hole
    assert resolution(values) == 0.25
    assert active_frames(values[:2000], 20, 10, 0, ACTIVITY())[0].all()
    assert not active_frames(values[:2000], 20, 10, 0.25, ACTIVITY())[0].any()


def test_a_section_lies_around_a_rhythm_and_not_around_a_jolt():
    values = noise(24_000)
    values[6000:6400] += 10 * np.sin(2 * np.pi * 1.5 * np.arange(400) / 20)
    values[18_000:18_020] += 300 * np.hanning(20)
    active, in_section = active_frames(
        without_baseline(values, 20, BASELINE()), 20, 10, 0, ACTIVITY()
    )
    assert active[1801]
    assert np.flatnonzero(in_section)[[0, -1]] == pytest.approx([600 - 120, 640 + 120], abs=8)


@pytest.mark.parametrize(("hertz", "left"), [(0.02, 0), (0.35, 0), (0.56, 0.5), (0.8, 1), (5, 1)])
def test_the_baseline_takes_the_slow_and_delays_nothing(hertz, left):
    wave = np.sin(2 * np.pi * hertz * np.arange(2001) / 20)
    found = without_baseline(np.append(wave + np.linspace(50, 90, 2001), np.nan), 20, BASELINE())
    np.testing.assert_allclose(found, np.append(left * wave, np.nan), atol=0.004)


def test_hum_does_not_pass_for_a_coarse_converter():
    values = np.round(5 * noise(5000) + 500 * np.sin(0.8 * np.pi * np.arange(5000) + 1)) / 4
    assert resolution(values) > 5
    assert level_spacing(values) == level_spacing(values[:500]) == 0.25
