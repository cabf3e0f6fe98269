"""What the default method must do, on generated recordings and on real ones."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.signal import butter, lfilter

import mepat
from mepat.assays.chewing.bouts import covered
from mepat.assays.chewing.pipeline import PIPELINE
from mepat.assays.chewing.recording import record_of
from mepat.assays.chewing.vocabulary import BOUTS
from mepat.core.engine import judge_record
from mepat.readers.signals import Signal, read_signal
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import simulate, synthesis
from mepat_protocol.errors import Refusal


@pytest.fixture(scope="module")
def run(demos):
    bundle = mepat.load(demos("chewing") / "chewing.mepat.xml").bundle
    return lambda values, rate=100: judge_record(bundle, record_of(Signal(values, rate)))[0][1]


@pytest.fixture
def rng():
    return np.random.default_rng(2012)


def spans(result):
    return np.array([(each["start"], each["end"]) for each in result["bouts"]])


def count_errors(run, visits):
    """Of the visits that are not refused."""
    pairs = [(run(each.values), each.chews.sum()) for each in visits]
    return np.abs([one["chews"] / true - 1 for one, true in pairs if not isinstance(one, Refusal)])


def high_passed(values, hertz=0.5):
    return lfilter(*butter(2, hertz, "high", fs=100), values - values[0])


def with_wave(values, hertz, size):
    return values + size * values.std() * np.sin(2 * np.pi * hertz * np.arange(len(values)) / 100)


@pytest.mark.parametrize("slow", [False, True])
def test_sway_breath_hum_and_a_high_pass_leave_the_count(run, rng, slow):
    meal = simulate.visit(rng, synthesis.draw_chewer(rng, slow=slow), [("meal", 200)]).values
    waves = [with_wave(meal, *each) for each in product((0.02, 0.1, 0.3, 40), (0.25, 5))]
    counts = [run(each)["chews"] for each in (*waves, high_passed(meal, 0.1), high_passed(meal))]
    assert counts == pytest.approx(10 * [run(meal)["chews"]], rel=0.03)


@pytest.mark.parametrize("activity", ["roaming", "flights"])
def test_gait_with_no_drift_is_not_chewing(run, rng, activity):
    walks = [simulate.visit(rng, synthesis.draw_chewer(rng), [(activity, 90)]) for _ in range(30)]
    results = [run(high_passed(each.values)) for each in walks]
    seconds = [each["chewing_seconds"] for each in results if not isinstance(each, Refusal)]
    assert len(seconds) >= 27
    assert np.mean(seconds) < 0.05 * 90


def test_a_meal_that_could_be_gait_is_refused_and_not_counted_as_nothing(demos, rng):
    bundle = mepat.load(demos("chewing") / "chewing.mepat.xml").bundle
    never_sure = replace(bundle.classifier, decision=BOUTS(character=(0.35, 1)))
    meal = simulate.visit(rng, synthesis.draw_chewer(rng), [("meal", 120)]).values
    [(_, found)] = judge_record(
        replace(bundle, classifier=never_sure), record_of(Signal(meal, 100))
    )
    assert found.code == "unclear-rhythm"


@pytest.mark.parametrize("size", [2, 5])
def test_a_meal_under_a_fast_swell_is_refused(run, rng, size):
    meal = simulate.visit(rng, synthesis.draw_chewer(rng), [("meal", 200)]).values
    assert run(with_wave(meal, 0.48, size)).code == "unclear-rhythm"


def test_an_unclear_meal_does_not_cost_a_long_recording_its_result(run, rng):
    chewer = synthesis.draw_chewer(rng)
    clear = simulate.visit(rng, chewer, [("meal", 200), ("rest", 7000)]).values
    hidden = with_wave(clear[:20_000], 0.48, 5)
    found = run(np.append(clear, hidden))
    assert found["chews"] == pytest.approx(run(clear)["chews"], rel=0.01)
    assert {each["cause"] for each in found["no_data"]} == {"unclear"}
    assert min(each["start"] for each in found["no_data"]) > 7190
    assert found["no_data_seconds"] > 100
    assert found["no_data_seconds"] + found["recorded_seconds"] == pytest.approx(7400)


def test_version_2_of_the_rhythm_needs_the_baseline(demos):
    bundle = mepat.load(demos("chewing") / "chewing.mepat.xml").bundle
    steps = tuple(each for each in bundle.recipe.steps if each.name != "chewing.baseline")
    [problem] = PIPELINE.inconsistencies(
        replace(bundle, recipe=replace(bundle.recipe, steps=steps))
    )
    assert "chewing.baseline" in problem


def test_no_slow_chewer_is_far_out_in_silence(run, rng):
    chewers = [synthesis.draw_chewer(rng, slow=True) for _ in range(60)]
    meals = [simulate.visit(rng, each, [("rest", 10), ("meal", 200)]) for each in chewers]
    errors = count_errors(run, meals)
    assert len(errors) >= 57
    assert errors.max() < 0.2


@pytest.mark.parametrize("slope", [0, 1, 2])
def test_an_hour_of_noise_and_drift_holds_no_chews(run, rng, slope):
    values = 1600 + synthesis.noise(rng, 3600, slope) + np.linspace(0, 200, 360_000)
    assert run(values)["chews"] == run(np.round(values))["chews"] == 0


def test_the_same_meal_in_rest_and_at_another_gain_or_rate(run, rng):
    meal = simulate.visit(rng, synthesis.draw_chewer(rng), [("rest", 5), ("meal", 200)]).values
    rest = np.std(np.diff(meal[:500])) * rng.normal(size=5 * len(meal))
    chews = run(meal)["chews"]
    assert run(3.3 - meal / 1241)["chews"] == chews > 100
    assert run(meal[::2], 50)["chews"] == pytest.approx(chews, rel=0.03)
    longer = np.concatenate([meal[0] + rest, meal, meal[-1] + rest])
    assert run(longer)["chews"] == pytest.approx(chews, rel=0.03)


@pytest.mark.parametrize("activity", ["talking", "walking"])
def test_other_movement_beside_a_meal_is_not_chewing(run, rng, activity):
    plan, others = [(activity, 70), ("meal", 120), (activity, 70)], np.array([[0, 70], [190, 260]])
    visits = [simulate.visit(rng, synthesis.draw_chewer(rng), plan) for _ in range(20)]
    assert np.mean([covered(spans(run(each.values)), others) for each in visits]) < 0.02 * 70


@pytest.mark.parametrize(
    ("slow", "changes"),
    [(False, {}), (True, {}), (True, {"frequency": 0.7})],
    ids=["ordinary", "slow", "0.7 Hz"],
)
def test_counts_within_four_percent(run, rng, slow, changes):
    chewers = [replace(synthesis.draw_chewer(rng, slow=slow), **changes) for _ in range(30)]
    visits = [simulate.visit(rng, each) for each in chewers]
    errors = count_errors(run, visits)
    assert len(errors) >= 27
    assert errors.mean() < 0.04


def test_chewing_to_a_metronome_is_not_walking(run, rng):
    times = np.arange(30_000) / 100
    values = np.sin(2 * np.pi * 1.5 * times) * (times % 20 > 6) + rng.normal(0, 0.05, len(times))
    assert run(values)["chews"] == pytest.approx(15 * 14 * 1.5, rel=0.05)


def test_parts_run_apart_give_the_same_bouts(run, rng):
    chewer, plan = synthesis.draw_chewer(rng), [("rest", 300), ("meal", 200), ("rest", 300)]
    parts = [simulate.visit(rng, chewer, plan).values for _ in range(3)]
    parts = [each - np.linspace(each[0], each[-1], len(each)) for each in parts]
    apart = np.vstack([spans(run(each)) + 800 * index for index, each in enumerate(parts)])
    assert len(apart) > 10
    np.testing.assert_allclose(spans(run(np.concatenate(parts))), apart, atol=1e-6)


@pytest.mark.parametrize("frequency", [3, 4, 6])
def test_a_tremor_holds_no_chews(run, rng, frequency):
    times = np.arange(12_000) / 100
    for size in (1, times % 20 < 12):
        values = size * np.sin(2 * np.pi * frequency * times) + rng.normal(0, 0.05, len(times))
        assert run(values)["chews"] == 0


@pytest.fixture(scope="module")
def calibrated(data, tmp_path_factory):
    folder, sheets = tmp_path_factory.mktemp("real"), data / "chewing-strain"
    return {
        name: calibrate("chewing", sheets / f"{name}.csv", folder / f"{name}.mepat.xml", jobs=1)
        for name in ("samples", "emg")
    }


def test_real_people_left_out(calibrated):
    figures = calibrated["samples"].as_dict()["performance"]
    assert figures["balanced_accuracy"] >= 0.94
    assert figures["count_error"] <= 0.03
    assert figures["edge_error_seconds"] < 1
    assert calibrated["emg"].as_dict()["performance"]["count_error"] <= 0.04
    assert calibrated["emg"].status == "ok"


def test_real_gait_and_a_real_pulse_are_not_chewing(calibrated, data):
    test, shares = mepat.load(calibrated["samples"].path), []
    for activity, axis in product(("walking", "running", "stairs"), "xyz"):
        results = test.run(data / "not-chewing" / activity, column=axis, jobs=1)
        judged = [each for each in results if each.code not in ("another-sensor", "unclear-rhythm")]
        shares.append(np.mean([each.chewing_seconds / each.recorded_seconds for each in judged]))
    assert np.mean(shares) <= 0.05
    assert max(shares) <= 0.15
    assert test.run(data / "not-chewing/pulse/finger.csv")[0].chews == 0


def test_other_real_sensors_are_refused(calibrated, data):
    test = mepat.load(calibrated["samples"].path)
    [necklace] = test.run(data / "chewing-necklace/recording.csv", column="proximity")
    [emg] = test.run(data / "chewing-strain/s12-emg.wav")
    assert necklace.code == emg.code == "another-sensor"


@pytest.mark.parametrize("filler", [0, 65_535])
def test_a_real_meal_with_dropped_samples_or_the_breath_in_it(calibrated, data, rng, filler):
    test = mepat.load(calibrated["samples"].path)
    values = read_signal(data / "chewing-strain/s12.csv").values
    dropped = np.where(rng.random(len(values)) < 0.01, filler, values)
    forms = [
        dropped,
        with_wave(values, 0.25, 0.3),
        with_wave(values, 0.25, 5),
        with_wave(values, 0.03, 5),
    ]
    whole, *others = test.run(*((each, 100) for each in (values, *forms)), jobs=1)
    assert [each.chews for each in others] == pytest.approx(4 * [whole.chews], rel=0.03)


def test_the_necklace_as_saved(cli, data):
    folder = data / "chewing-necklace"
    options = ["--column", "proximity", "--annotations", folder / "bouts.csv", "--json"]
    [line] = cli("measure", "chewing", folder / "recording.csv", *options).lines
    assert len(line["bouts"]) == 20
    assert line["bouts"][0]["start"] == pytest.approx(670.42, abs=0.01)  # 14:27:25.15 − 14:16:14.73
    assert line["features"]["chews"] == pytest.approx(378, rel=0.06)
