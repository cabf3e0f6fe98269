import numpy as np
import pytest

import mepat
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import simulate, synthesis
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.meal.simulate import jaw_signal, write_study

SUM = "sum_over_detected_episodes_g"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    """A meal bundle from recordings alone, in which every chew weighs 0.8 g."""
    folder = tmp_path_factory.mktemp("detector")
    visits = simulate.write_study(folder, 0, people=3)
    detector = calibrate("chewing", visits, folder / "c.mepat.xml", keep_unproven=True, jobs=1)
    meals = generate_meals(0, people=8, meals=2, size=15)
    write_study(folder, meals, 0)
    rows = [
        f"{meal.subject},meals/meal{number:03}.wav,{0.8 * meal.events.chews.sum():.1f}"
        for number, meal in enumerate(meals, 1)
    ]
    (folder / "weighed.csv").write_text("\n".join(["subject,recording,mass", *rows]))
    path = folder / "m.mepat.xml"
    calibrate(
        "meal", folder / "weighed.csv", path, detector=detector.path, keep_unproven=True, jobs=1
    )
    detector.path.unlink()
    return path


def write_day(path, parts, begins="2024-03-01T23:50:00"):
    """`parts` in turn, at 25 Hz with dates; NaN is a gap."""
    values = np.concatenate(parts)[::4]
    times = np.datetime64(begins, "ms") + np.timedelta64(40, "ms") * np.arange(len(values))
    rows = [f"{t},{v:.1f}" for t, v in zip(times, values, strict=True) if v == v]
    path.write_text("\n".join(["time,strain", *rows]))
    return path


def eaten(seed):
    rng = np.random.default_rng(seed)
    events = generate_meals(seed, people=1, meals=1, size=15)[0].events
    signal = jaw_signal(rng, synthesis.draw_chewer(rng), events).astype(float)
    return signal - np.linspace(signal[0], signal[-1], len(signal)), 0.8 * events.chews.sum()


def rest(seconds):
    return 6 * synthesis.noise(np.random.default_rng(0), seconds)


def test_the_bundle_uses_only_what_a_detector_gives_and_keeps_its_marks(bundle):
    loaded = mepat.load(bundle).bundle
    assert not [name for name in loaded.recipe.features if "bite" in name or "sw" in name]
    assert loaded.performance.counts["candidate_features"] == 15 + 4 + 23
    assert loaded.about.marks == loaded.recipe.detector.about.marks == ("unproven",)


def test_a_line_for_each_episode_and_a_sum_for_each_day(cli, bundle, tmp_path):
    (supper, first), (snack, second) = eaten(11), eaten(12)
    parts = [supper, rest(600), snack, rest(60)]
    path = write_day(tmp_path / "night.csv", parts)
    lines = cli("run", bundle, path, "--json").lines
    assert [line["mass"] for line in lines] == pytest.approx([first, second], rel=0.15)
    days = cli("run", bundle, path, "--by-day", "--json").lines
    assert [day["day"] for day in days] == ["2024-03-01", "2024-03-02"]
    assert [day[SUM] for day in days] == [line["mass_for_sums"] for line in lines]
    worn = sum(map(len, parts)) / 100
    assert [day["wear_seconds"] for day in days] == pytest.approx([600, worn - 600], abs=0.1)
    assert {day["note"] for day in days} == {"drinks not observed"}
    assert "intake" not in cli("run", bundle, path, "--by-day").out


def test_an_episode_with_a_gap_is_refused_and_counted(cli, bundle, tmp_path):
    whole, broken = eaten(11)[0], eaten(12)[0]
    broken[len(broken) // 2 :][:3000] = np.nan
    path = write_day(tmp_path / "day.csv", [whole, rest(400), broken], "2024-03-01T12:00:00")
    first, second = cli("run", bundle, path, "--json").lines
    assert (second["status"], second["episode"], second["mass"]) == ("refused", 2, None)
    assert "no data for 30 s" in second["reason"]
    assert "episode 2" in cli("run", bundle, path).out
    [day] = cli("run", bundle, path, "--by-day", "--json").lines
    assert (day[SUM], day["episodes"], day["refused"]) == (first["mass_for_sums"], 1, 1)


def test_rest_sums_to_zero_and_a_dead_sensor_to_nothing(cli, bundle, tmp_path):
    quiet = write_day(tmp_path / "quiet.csv", [rest(120)])
    dead = write_day(tmp_path / "dead.csv", [np.zeros(12_000)])
    days = cli("run", bundle, quiet, dead, "--by-day", "--json").lines
    assert [(day[SUM], day["refused"]) for day in days] == [(0, 0), (None, 1)]


def test_evaluate_uses_the_detector(cli, bundle):
    [found] = cli("evaluate", bundle, bundle.with_name("weighed.csv"), "--json", "--jobs", 1).lines
    assert found["performance"]["mass_mape"] < 0.1


def test_a_copy_counts_once_and_an_overlap_is_refused(cli, bundle, tmp_path):
    parts = [eaten(11)[0], rest(60)]
    first, copy = (write_day(tmp_path / name, parts) for name in ("a.csv", "b.csv"))
    call = ("run", bundle, "--subject", "A", "--by-day", "--json", "--jobs", 1, first)
    [once] = cli(*call).lines
    assert once["timezone"] == "as recorded"
    for again in (copy, first):
        assert cli(*call, again).lines == [once | {"copies_left_out": str(again)}]
    refused = cli(*call, write_day(tmp_path / "cut.csv", [parts[0]]))
    assert (refused.code, refused.out.count(SUM)) == (1, 0)
    assert "cut.csv overlap by" in refused.out + refused.err
