from dataclasses import replace

import numpy as np
import pytest
import soundfile
from scipy.signal import resample_poly

import mepat
from mepat.core.engine import judge_record
from mepat.core.loading import checked_bundle
from mepat.readers import audio
from mepat_calibrations.api import calibrate, evaluate
from mepat_calibrations.swallow import sounds
from mepat_calibrations.swallow.simulate import ORDINARY_DAY, write_clips, write_sound
from mepat_protocol.errors import InvalidBundle, Refusal, WrongCall
from mepat_protocol.write import write_bundle

WHO = sounds.person(np.random.default_rng(3), contrast=4)


def rng(seed=0):
    return np.random.default_rng(seed)


def calibrated(sheet, **options):
    path = sheet.with_name("b.mepat.xml")
    return calibrate("swallow", sheet, path, jobs=1, cache=False, force=True, **options)


def edited(sheet, old, new, count=-1):
    other = sheet.with_name("edited.csv")
    other.write_text(sheet.read_text().replace(old, new, count), "utf-8")
    return other


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return write_clips(tmp_path_factory.mktemp("study"), rng(), {"zelda": WHO})


@pytest.fixture(scope="module")
def bundle(sheet):
    return calibrate("swallow", sheet, sheet.with_name("own.mepat.xml"), jobs=1).path


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    """Six people who swallow alike."""
    people = {f"00{number}": WHO for number in range(6)}
    return write_clips(tmp_path_factory.mktemp("group"), rng(1), people, each=5)


def test_the_demo_runs_through(cli, demos):
    folder = demos("swallow")
    assert "Change over time" in (folder / "swallow.report.html").read_text("utf-8")
    assert len(list(folder.glob("pictures/*.png"))) == 3
    days = cli("run", folder / "swallow.mepat.xml", folder / "days", "--by-day", "--json")
    readings = [day["reading"] for day in days.lines]
    assert readings == ["positive", "not above chance", "no data", "not above chance"]


def test_a_long_recording_is_measured_and_labelled(cli, bundle, tmp_path):
    sound, events = sounds.recording(
        rng(5), WHO, ["water", "speech", "capsule", "chewing", "water"]
    )
    path = write_sound(tmp_path / "a.flac", sound)
    [labelled] = cli("run", bundle, path, "--json").lines
    [measured] = cli("measure", "swallow", path, "--json").lines
    assert [each["label"] for each in labelled["swallows"]] == ["water", "capsule", "water"]
    assert labelled["marks"] == ["personal"]
    assert measured["swallows"][-1]["end"] == labelled["swallows"][-1]["end"]
    for found, event in zip(labelled["swallows"], events[::2], strict=True):
        start, end = found["pharyngeal_start"], found["pharyngeal_end"]
        assert event.start - 0.02 < start < end < event.end + 0.02
        assert end - start > (event.end - event.start) / 2


def test_another_format_gives_the_same_result(bundle, tmp_path):
    sound, _ = sounds.recording(rng(6), WHO, ["water", "capsule"] * 2)
    fast = resample_poly(sound, 441, 80)
    soundfile.write(tmp_path / "b.wav", np.outer(fast, [0, -0.3]), 44100, "PCM_24")
    soundfile.write(tmp_path / "c.mp3", fast, 44100)
    write_sound(tmp_path / "a.wav", sound)
    clean, *others = mepat.load(bundle).run(tmp_path)
    assert len(clean.swallows) == 4
    for other in others:
        assert other.swallows == [pytest.approx(each, abs=0.03) for each in clean.swallows]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_another_sound_gets_no_label(sheet, tmp_path, method):
    test = mepat.load(calibrated(sheet, method=method).path)
    time = np.arange(3 * sounds.RATE) / sounds.RATE
    rustle = np.diff(np.where(abs(time - 1.5) < 0.5, 0.1, 0.001) * rng().normal(size=len(time)))
    path = write_sound(tmp_path / "a.wav", rustle)
    assert test.run(path)[0].swallows == []
    (marks := tmp_path / "a.txt").write_text("1.0\t2.0\tswallow\n")
    [swallow] = test.run(path, annotations=marks)[0].swallows
    assert (swallow["label"], swallow["doubt"]) == ("uncertain", "unlike the calibration")


def test_other_clips_teach_what_is_no_swallow_and_lift_no_accuracy(sheet, tmp_path):
    """The person's saliva stands for a noise that the finder alone takes for a swallow."""
    mixed = write_clips(tmp_path, rng(), {"zelda": WHO}, kinds=["water", "capsule", "saliva"])
    outcome = calibrated(edited(mixed, ",saliva,", ",Other,"))
    assert outcome.bundle.classifier.decision.texts("labels") == ("capsule", "water")
    assert outcome.performance.counts == {"people": 1, "clips": 20, "other_clips": 10}
    assert outcome.performance.figures["other_sounds_labelled"].value <= 0.1
    sound = (sounds.recording(rng(2), WHO, ["saliva", "water", "saliva"])[0], sounds.RATE)
    assert len(mepat.measure("swallow", sound)[0].swallows) >= 2
    [result] = mepat.load(outcome.path).run(sound, side_files=["labels"])
    assert ([each["label"] for each in result.swallows], len(result.other_sounds)) == (["water"], 2)
    assert result.files["labels"]["input1.labels.txt"].count(b"swallow") == 1


def test_one_label_and_other_sounds_make_a_bundle(tmp_path):
    sheet = write_clips(
        tmp_path, rng(), {"a": WHO}, kinds=["water", "cough", "water", "breath"], each=5
    )
    outcome = calibrated(sheet)
    assert outcome.performance.figures["accuracy"].value >= 0.9
    sound = sounds.recording(rng(2), WHO, ["cough", "water", "whisper"])[0]
    [result] = mepat.load(outcome.path).run((sound, sounds.RATE))
    assert result.counts == {"swallows_water": 1, "swallows_uncertain": 0}


def test_a_dead_microphone_is_no_data_and_a_bad_file_stops_nothing(cli, bundle, tmp_path):
    write_sound(tmp_path / "2026-05-01.wav", np.zeros(30_000))
    (tmp_path / "2026-05-02.wav").write_text("not sound")
    hiss = 0.01 * rng().normal(size=16_000)
    write_sound(tmp_path / "2026-05-03.wav", np.concatenate([hiss, np.zeros(84_000)]))
    write_sound(tmp_path / "2026-05-04.wav", sounds.recording(rng(), WHO, ORDINARY_DAY)[0])
    days = cli("run", bundle, tmp_path, "--by-day", "--json")
    assert days.code == 1
    assert "flat throughout" in days.err
    assert [day["reading"] for day in days.lines] == ["no data"] * 2 + ["not above chance"] * 2
    assert cli("run", bundle, tmp_path / "2026-05-03.wav", "--json").lines[0]["flat_seconds"] == 9.5
    assert (
        cli("measure", "swallow", tmp_path / "2026-05-01.wav", "--json").lines[0]["swallows"] == []
    )


def test_drift_is_reported_and_compensated(bundle, tmp_path):
    results = []
    for drift in (0, 2):
        sound, _ = sounds.recording(rng(7), WHO, ["water", "capsule"] * 5, drift)
        results += mepat.load(bundle).run(write_sound(tmp_path / "a.wav", sound))
    still, drifted = results
    assert (still.drifted, drifted.drifted) == (False, True)
    assert drifted.drift > 0.5
    assert [each["label"] for each in drifted.swallows] == ["water", "capsule"] * 5


def test_the_papers_method_tests_on_later_days_with_the_high_levels(cli, tmp_path):
    sheet = write_clips(tmp_path, rng(), {"a": WHO}, each=6, drifts={"day 10": 1, "day 9": 0})
    path = tmp_path / "p.mepat.xml"
    [line] = cli("calibrate", "swallow", sheet, "-o", path, "--method", "paper", "--json").lines
    assert (line["status"], line["counts"]["clips"]) == ("ok", 12)
    assert set(line["baselines"]) == {"constant", "ann_alone", "pnn_alone"}
    compensated = mepat.load(path).bundle
    assert compensated.recipe["swallow.wavelets"].text("signal") == "flow"
    assert all(name[:6] <= "level4" for name in compensated.recipe.features)
    whole = calibrated(sheet, method="paper", levels=6, keep_unproven=True)
    assert "level6 AR" in whole.report.read_text("utf-8")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_group_is_validated_by_person_and_keeps_no_pattern(group, method):
    outcome = calibrated(group, method=method)
    assert outcome.bundle.about.marks == ()
    assert outcome.performance.proof.p == pytest.approx(1 / 64, rel=1e-3)
    assert "pnn" not in [stage.name for stage in outcome.bundle.classifier.stages]


def test_subject_picks_one_person(group):
    outcome = calibrated(group, subject="003")
    assert outcome.bundle.about.personal
    assert outcome.performance.counts == {"people": 1, "clips": 10}
    with pytest.raises(WrongCall, match="000, 001"):
        calibrated(group, subject="3")


def test_labels_are_the_users_own_in_any_case(tmp_path):
    sheet = write_clips(tmp_path, rng(), {"a": WHO}, kinds=("water", "capsule", "food"))
    sheet = edited(edited(sheet, ",capsule,", ",<b>Gélule $x^$,"), ",water,", ",Water,", 2)
    outcome = calibrated(sheet)
    assert outcome.bundle.classifier.decision.texts("labels") == ("<b>Gélule $x^$", "food", "Water")
    assert outcome.performance.figures["accuracy"].value > 0.8
    assert "<b>Gélule" not in outcome.report.read_text("utf-8")
    with pytest.raises(Refusal, match="two labels"):
        calibrated(sheet, method="paper")


@pytest.mark.parametrize(
    ("label", "cause"), [("water", "Give 2 to 12"), ("Uncertain", "cannot be")]
)
def test_unusable_labels_are_refused(sheet, label, cause):
    with pytest.raises(Refusal, match=cause):
        calibrated(edited(sheet, ",capsule,", f",{label},"))


def test_a_clip_without_a_swallow_is_left_out_and_counted(sheet):
    write_sound(sheet.with_name("hiss.wav"), 0.01 * rng().normal(size=16_000))
    outcome = calibrated(edited(sheet, "clips/zelda-1-water.wav", "hiss.wav"))
    assert "hiss.wav: no swallow was found" in outcome.refused[0]
    assert outcome.performance.counts == {"people": 1, "clips": 19, "clips_left_out": 1}


def test_evaluate_tells_when_the_bundle_does_worse(bundle, tmp_path):
    sheet = write_clips(tmp_path, rng(8), {"a": WHO})
    assert evaluate(bundle, sheet, jobs=1).status == "ok"
    swapped = edited(
        edited(edited(sheet, ",water,", ",x,"), ",capsule,", ",water,"), ",x,", ",capsule,"
    )
    assert evaluate(bundle, swapped, jobs=1).status == "worse"
    with pytest.raises(Refusal, match="no label tea"):
        evaluate(bundle, edited(sheet, ",water,", ",tea,"))


def test_the_bundle_names_nobody_and_repeats(sheet, bundle):
    assert b"zelda" not in bundle.read_bytes()
    assert calibrated(sheet).bundle.uid == mepat.load(bundle).bundle.uid


@pytest.mark.parametrize(
    "parameters", [{"scores": ("label.1", "other")}, {"false_rates": (0.1, 0.1, 0.1)}]
)
def test_a_decision_that_does_not_fit_is_invalid(bundle, parameters):
    good = mepat.load(bundle).bundle
    decision = good.classifier.decision
    decision = replace(decision, parameters={**decision.parameters, **parameters})
    bad = replace(good, classifier=replace(good.classifier, decision=decision))
    with pytest.raises(InvalidBundle, match="recipe"):
        checked_bundle(write_bundle(bad))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_every_real_clip_is_used(data, tmp_path, method):
    sheet, path = data / "swallow-clips/samples.csv", tmp_path / "b.mepat.xml"
    outcome = calibrate("swallow", sheet, path, method=method, jobs=1)
    assert outcome.performance.counts == {"people": 1, "clips": 10}
    assert path.exists() == outcome.performance.proof.holds


def test_no_real_distractor_gets_a_label(data, tmp_path, demos):
    path = tmp_path / "clips.mepat.xml"
    calibrate(
        "swallow", data / "swallow-clips/samples.csv", path, jobs=1, cache=False, keep_unproven=True
    )
    clips = [np.pad(audio.read_audio(p, 4000), 4000) for p in data.glob("not-swallows/*/*.wav")]
    for test in map(mepat.load, (path, demos("swallow") / "swallow.mepat.xml")):
        found = [each for clip in clips for each in test.run((clip, 4000))[0].swallows or ()]
        assert {each["label"] for each in found} == {"uncertain"}


def test_another_method_reuses_the_features(sheet, tmp_path, monkeypatch):
    decoded, read = [], audio.read_audio
    monkeypatch.setattr(audio, "read_audio", lambda *given: decoded.append(1) or read(*given))
    calibrate("swallow", sheet, tmp_path / "a.mepat.xml", jobs=1)
    assert len(decoded) == 20 + 2  # the report draws one clip of each label
    calibrate("swallow", sheet, tmp_path / "b.mepat.xml", method="paper", seed=1, jobs=1)
    assert len(decoded) == 20 + 2 + 2


@pytest.mark.parametrize("sound", [np.ones((40, 1), np.float32), np.ones(4000, np.uint8)])
def test_a_record_that_is_no_sound_is_refused(bundle, sound):
    with pytest.raises(Refusal, match="one row of float32"):
        judge_record(mepat.load(bundle).bundle, {"sound": sound})


def test_a_moment_of_sound_is_no_data_for_its_day(cli, bundle, tmp_path):
    path = tmp_path / "2026-04-03.wav"
    soundfile.write(path, np.random.default_rng(0).normal(0, 0.01, 10), 8000)
    finished = cli("run", bundle, path, "--by-day", "--json")
    assert "too short" in finished.err
    assert [day["reading"] for day in finished.lines] == ["no data"]
