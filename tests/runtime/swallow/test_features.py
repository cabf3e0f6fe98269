import numpy as np
import pytest
import pywt
from scipy import signal, stats

from mepat.assays.swallow import flow, phases, wavelets
from mepat.assays.swallow.vocabulary import PHASE

RATE = 4000
TIME = np.arange(2000) / RATE


def test_short_time_energy_has_20_ms_frames_a_fifth_of_a_millisecond_apart():
    values = np.zeros(400)
    values[200:] = 2
    centres, means = phases.short_time_mean(values, RATE, 0.02, 0.0002)
    assert len(centres) == 501
    assert means[[200, 201, 250, 300, 500]] == pytest.approx([0, 0.02, 1, 2, 1], abs=1e-9)


def test_the_envelope_of_a_swelling_tone_is_its_swell():
    swell = 1 + 0.5 * np.cos(2 * np.pi * 4 * TIME)
    np.testing.assert_allclose(phases.envelope(swell * np.sin(2 * np.pi * 500 * TIME)), swell)


@pytest.mark.parametrize("length", [500, 501])
def test_the_envelope_is_hilberts(length):
    sound = np.random.default_rng(0).normal(1, size=length)
    np.testing.assert_allclose(phases.envelope(sound), np.abs(signal.hilbert(sound)))


def test_the_pharyngeal_phase_leaves_out_the_faint_phases_on_each_side():
    swell = np.repeat([0.15, 0, 0.15, 1, 0, 0.15], [400, 400, 400, 1200, 400, 400])
    sound = swell * np.sin(2 * np.pi * 500 * np.arange(len(swell)) / RATE)
    start, end = phases.pharyngeal_phase(sound, RATE, PHASE())
    assert start == pytest.approx(800, abs=40)  # the faint lead-in that touches the core is kept
    assert end == pytest.approx(2400, abs=40)


def test_one_loud_click_is_not_the_whole_phase():
    swell = np.repeat([0, 1, 30, 1, 0], [200, 200, 40, 1160, 200])
    sound = swell * np.sin(2 * np.pi * 500 * np.arange(len(swell)) / RATE)
    phase = phases.pharyngeal_phase(sound, RATE, PHASE())
    assert phase == pytest.approx((200, 1600), abs=40)


@pytest.mark.parametrize(
    ("span", "wide"),
    [((40, 50), (35, 55)), ((2, 6), (0, 20)), ((95, 99), (80, 100)), ((5, 60),) * 2],
)
def test_a_short_phase_is_widened_inside_the_recording(span, wide):
    assert phases.widen(*span, 20, 100) == wide


def test_normalisation_drops_gain_offset_and_polarity():
    assert wavelets.normalise(np.array([7.0, 1, 7])) == pytest.approx([-0.5, 1, -0.5])


def test_the_six_statistics():
    values = np.random.default_rng(0).exponential(size=200)
    moments = [stats.skew(values), stats.kurtosis(values, fisher=False)]
    expected = [values.max(), values.mean(), values.std(), values @ values / 200, *moments]
    assert wavelets.statistics(values) == pytest.approx(expected)


def test_autoregression_recovers_a_known_process():
    noise = np.random.default_rng(0).normal(size=100_000)
    process = 3 + signal.lfilter([1], [1, -0.6, 0.3, 0, 0, 0, 0, -0.2], noise)
    assert wavelets.autoregression(process) == pytest.approx([0.6, -0.3, 0, 0, 0, 0, 0.2], abs=0.01)


@pytest.mark.parametrize(("hertz", "level"), [(1500, 1), (700, 2), (350, 3), (180, 4), (45, 6)])
def test_a_tone_falls_in_its_level(hertz, level):
    tone = np.sin(2 * np.pi * hertz * TIME)
    details = wavelets.decompose(tone, "db4")
    assert np.argmax([detail @ detail for detail in details]) == level - 1
    np.testing.assert_allclose(details[level - 1], pywt.wavedec(tone, "db4", level=6)[-level])


def test_the_high_to_low_ratio():
    details = [np.array(each) for each in ([1, -2], [3], [-4], [6], [1], [-3])]
    assert wavelets.high_to_low_ratio(details) == 4


def test_flow_features_of_a_tone_and_of_hiss():
    tone = dict(zip(flow.NAMES, flow.flow_features(np.sin(2 * np.pi * 600 * TIME)), strict=True))
    assert tone["flow.band4"] - tone["flow.band7"] == pytest.approx(np.log(1001), abs=0.05)
    assert tone["flow.centre"] == pytest.approx(1.5, abs=0.01)  # 500 to 707 Hz
    assert tone["flow.loud_centre"] == pytest.approx(1.5, abs=0.01)
    assert tone["flow.crest2"] == pytest.approx(0, abs=0.01)
    assert tone["flow.length"] == np.log(2000)
    assert np.exp(tone["flow.duration"]) == pytest.approx(2000, rel=0.01)
    noise = np.random.default_rng(0).normal(size=40_000)
    hiss = dict(zip(flow.NAMES, flow.flow_features(noise), strict=True))
    assert hiss["flow.crest1"] == pytest.approx(np.euler_gamma, abs=0.03)
    assert hiss["flow.band1"] - hiss["flow.band3"] == pytest.approx(np.log(2), abs=0.1)
    assert np.exp(hiss["flow.duration"]) == pytest.approx(40_000 * np.pi / 4, rel=0.01)


def test_flutter_is_the_change_in_log_power_over_20_ms():
    dying = np.sin(2 * np.pi * 600 * TIME) * np.exp(-2 * TIME)
    assert np.exp(flow.flow_features(dying)[-1]) == pytest.approx(4 * 0.02, rel=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_flow_features_ignore_gain_polarity_and_a_small_shift(seed):
    sound = np.random.default_rng(seed).normal(size=2000) * np.hanning(2000)
    np.testing.assert_allclose(
        flow.flow_features(-30 * sound[1:]), flow.flow_features(sound), atol=0.02
    )


def test_silence_gives_finite_features():
    silence = wavelets.normalise(np.zeros(1024))
    for values in (flow.flow_features, wavelets.statistics, wavelets.autoregression):
        assert np.isfinite(values(silence)).all()


@pytest.mark.parametrize("length", [2, 5, 8, 33, 1000])
def test_the_wavelet_levels_are_those_of_pywavelets(length):
    rest = np.random.default_rng(length).standard_normal(length)
    for found in wavelets.decompose(rest, "db4"):
        rest, detail = pywt.dwt(rest, "db4", "symmetric")
        np.testing.assert_allclose(found, detail, atol=1e-12)
