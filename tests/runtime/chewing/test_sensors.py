"""Dropped samples, envelopes, several channels and the check of the sensor's kind."""

import numpy as np
import pandas as pd
import pytest

import mepat
from mepat.assays.chewing.channels import combined
from mepat.assays.chewing.domain import is_another_sensor
from mepat.assays.chewing.dropouts import without_dropouts
from mepat.assays.chewing.vocabulary import CHANNELS, DROPOUTS, SENSOR, WAVEFORM
from mepat.assays.chewing.waveform import block_statistics, kind_of, waveform
from mepat_protocol.errors import Refusal

BOUT = pd.DataFrame({"start": [10], "end": [50], "label": ["chewing"]})


def jaw(rate=100):
    """A minute with 60 chews in BOUT."""
    times = np.arange(60 * rate) / rate
    return np.sin(2 * np.pi * 1.5 * times) * ((times > 10) & (times < 50))


def noise(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def measured(recording, **options):
    [result] = mepat.measure("chewing", recording, annotations=BOUT, **options)
    return result


@pytest.mark.parametrize("filler", [0, 65_535, -32_768])
def test_dropped_samples_become_a_straight_line_and_a_long_run_a_gap(filler):
    whole = 1000 + np.arange(1000.0)
    values = whole.copy()
    values[[100, 200, 201, 202]] = values[500:650] = filler
    mended, count = without_dropouts(values, 100, DROPOUTS())
    whole[500:650] = np.nan
    np.testing.assert_array_equal(mended, whole)
    assert count == 4


@pytest.mark.parametrize(
    "values",
    [np.round(40 * jaw() + noise(6000)), np.clip(jaw(), -0.7, 0.7), np.round(0.4 * noise(6000))],
    ids=["through zero", "clipped", "coarse"],
)
def test_true_zeros_and_extremes_stay(values):
    assert without_dropouts(values, 100, DROPOUTS())[1] == 0


@pytest.mark.parametrize("jitter", [0, 0.04])
def test_a_count_survives_dropped_samples_with_even_or_uneven_times(jitter):
    rng = np.random.default_rng(0)
    values, dropped = 1600 + 30 * jaw() + noise(6000), rng.random(6000) < 0.01
    values[dropped] = rng.choice([0, 65_535], dropped.sum())
    times = np.sort(np.arange(6000) / 100 + rng.uniform(0, jitter, 6000))
    found = measured(pd.DataFrame({"time": times, "strain": values})).as_dict()
    assert (found["features"]["chews"], found["bridged_samples"]) == (60, dropped.sum())
    assert found["sensor_columns"] == ["strain"]


def test_blocks_of_a_rate_that_fifty_does_not_divide():
    values = noise(400)
    means, deviations = block_statistics(values, 175)  # 3.5 samples a block
    assert len(means) == 114
    for block, part in ((0, values[:3]), (1, values[3:7]), (113, values[395:399])):
        assert (means[block], deviations[block]) == pytest.approx((part.mean(), part.std()))


@pytest.mark.parametrize("rate", [250, 8000])
def test_emg_and_sound_are_counted_by_their_envelope(rate):
    hum = 0.2 * np.sin(2 * np.pi * 60 * np.arange(60 * rate) / rate)
    raw = 512 + hum + (np.maximum(jaw(rate), 0) + 0.05) * noise(60 * rate)
    assert kind_of(raw[None], rate) == "envelope"
    assert kind_of((hum + jaw(rate))[None], rate) == "movement"
    assert measured((raw, rate)).as_dict()["features"]["chews"] == 60
    for values, kind in ((raw - hum, "movement"), (jaw(rate), "envelope")):
        with pytest.raises(Refusal, match="another kind of sensor"):
            waveform(values, rate, WAVEFORM(kind=kind))


def test_the_mix_follows_the_side_that_chews_whatever_the_units():
    wave, first = jaw(20), np.arange(1200) < 600
    sides = np.array([wave * first, -wave * ~first, 0 * wave]) + 0.1 * noise(3, 1200)
    mix = combined(sides, 20, CHANNELS())
    for part in (slice(220, 560), slice(640, 980)):
        assert abs(np.corrcoef(mix[part], wave[part])[0, 1]) > 0.9
    scaled = combined(sides * [[1000], [0.01], [5]] + 9.81, 20, CHANNELS())
    np.testing.assert_allclose(scaled, mix, atol=1e-6)


def test_columns_are_named_with_commas_unless_a_heading_has_one():
    frame = pd.DataFrame(0.05 * noise(6000, 3), columns=["x", "y", "force, N"])
    frame[["y", "force, N"]] += jaw()[:, None]
    for column, read in (("x, y", ["x", "y"]), ("force, N", ["force, N"])):
        found = measured(frame, column=column, rate=100).as_dict()
        assert (found["features"]["chews"], found["sensor_columns"]) == (60, read)
    assert measured(frame, column="x,x", rate=100).code == "channel-count"
    assert "channel 2 of 2: flat" in measured(frame.assign(y=1.0), column="x,y", rate=100).reason


@pytest.mark.parametrize(
    ("steady", "dwarfed", "refused"), [(100, 55, True), (100, 45, False), (30, 30, False)]
)
def test_a_sensor_is_another_if_most_of_enough_rhythm_is_dwarfed(steady, dwarfed, refused):
    frames = np.arange(1000)
    features = dict.fromkeys(["rhythm_mid", "steadiness_2"], 0.8 * (frames < steady))
    features["clutter"] = np.where(frames < dwarfed, 1.5, 0)
    assert is_another_sensor(features, SENSOR(clutter=1)) is refused


@pytest.mark.parametrize("size", [0.5, 0.8, 1, 5])
def test_counting_with_no_bundle_ignores_the_breath(size):
    values = jaw() + size * np.sin(2 * np.pi * 0.3 * np.arange(6000) / 100)
    assert measured(pd.DataFrame({"jaw": values}), rate=100).as_dict()["features"]["chews"] == 60
