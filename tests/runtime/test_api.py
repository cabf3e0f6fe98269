"""The Python API: typed results, refusals as data, inputs in memory, and missing libraries."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile
from PIL import Image

import mepat
from mepat.assays.chewing import CHEWING, ChewingResult
from mepat.assays.gum import GUM, GumResult
from mepat.batches.batch import batch_of
from mepat.batches.journal import Journal
from mepat_protocol.errors import Problem

VALID = Path(__file__).parents[2] / "spec/conformance/valid"


@pytest.fixture
def gum(gum_bundle):
    return mepat.load(gum_bundle, GUM)


def test_a_result_is_typed_and_reads_three_ways(gum, wafer):
    [result] = gum.run(wafer(), strokes=10)
    assert type(result) is GumResult
    assert result.efficiency == result["efficiency"] == result.as_dict()["efficiency"] > 0
    assert (result.test, result.code) == ("gum", None)
    assert "efficiency" in dir(result)
    assert mepat.Result.from_dict(result.as_dict()) == pickle.loads(pickle.dumps(result)) == result


def test_a_bundle_of_another_test_is_a_wrong_call(gum_bundle):
    with pytest.raises(mepat.WrongCall, match="is a gum bundle"):
        mepat.load(gum_bundle, CHEWING)


@pytest.mark.parametrize(
    "error",
    [
        mepat.Refusal("no {scale}.", "Give {dpi}.", code="no-scale", specimen=2),
        mepat.WrongCall("No.", "Leave out {pair}."),
        mepat.InvalidBundle([Problem("step", "unknown.", 3)], "a.xml"),
    ],
)
def test_an_error_is_pickled_whole(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_refusal_stays_data_in_the_journal(gum, wafer, tmp_path):
    batch = batch_of(gum.bundle, [wafer("5chews.png")], None, {"strokes": 10})
    [[refused]] = batch.results(1)
    journal = Journal(tmp_path / "out.csv", batch)
    journal.add(0, [refused], [])
    assert list(journal.results()) == [refused]
    assert (refused.setting, refused.efficiency) == ("strokes", None)
    assert "--strokes" in refused.reason
    assert "--" not in refused.refusal.worded(str.upper).removeprefix(refused.cause)


def test_a_scan_in_memory_gives_its_files_result(gum, wafer):
    path = wafer()
    [expected] = gum.run(path, strokes=10, dpi=150, side_files=["masks"])
    with Image.open(path) as image:
        named = mepat.InMemory(np.asarray(image), "P07")
        found = gum.run(image, np.asarray(image), named, strokes=10, dpi=150)
        sheet = pd.DataFrame({"image": [str(path)], "strokes": [10]})
        report = gum.report(image, strokes=10)
    assert [each.inputs for each in found] == [("input1",), ("input2",), ("P07",)]
    for result in (*found, *gum.run(sheet=sheet), *report.results):
        assert result.efficiency == pytest.approx(expected.efficiency, abs=0.002)


def test_a_mask_in_memory_corrects_the_outline(gum, wafer, tmp_path):
    [found] = gum.run(wafer(), strokes=10, side_files=["masks"])
    (saved := tmp_path / "mask.png").write_bytes(found.files["masks"]["scan.png"])
    with Image.open(saved) as mask:
        [result] = gum.run(wafer(), strokes=10, mask=np.asarray(mask))
    assert result.corrected
    assert result.values == gum.run(wafer(), strokes=10, mask=saved)[0].values


def test_a_recording_in_memory_and_its_dataframes(demos, tmp_path):
    folder = demos("chewing")
    test, path = mepat.load(folder / "chewing.mepat.xml", CHEWING), folder / "new-person.csv"
    [expected], frame = test.run(path), pd.read_csv(path)
    [as_array] = test.run(frame.iloc[:, 1].to_numpy(), rate=100)
    results = test.run([frame, np.zeros(3000)], subject="A", rate=100)
    assert type(as_array) is ChewingResult
    assert results[0].bouts == as_array.bouts == expected.bouts

    table, events = results.to_dataframe(), results.events()
    assert table[["test", "inputs", "status"]].values.tolist() == [
        ["chewing", "input1", "ok"],
        ["chewing", "input2", "refused"],
    ]
    assert events.chews.sum() == table.chews[0] == expected.chews
    for kind in ("bouts", "episodes", "days"):
        assert results.events(kind).chews.sum() == expected.chews
        assert results[1:].events(kind).empty
        assert list(results[1:].events(kind)) == list(results.events(kind))
        assert set(CHEWING.events[kind]) == set(expected[kind][0])
    with pytest.raises(mepat.WrongCall, match="bouts, episodes"):
        results.events("swallows")

    first = expected.bouts[0]
    bouts = pd.DataFrame({"start": [first["start"]], "end": [first["end"]], "label": ["chew"]})
    [measured] = mepat.measure(CHEWING, frame, annotations=bouts)
    assert measured.inputs == ("input1", "annotations")
    bouts.to_csv(saved := tmp_path / "bouts.csv", index=False)
    assert measured.features == mepat.measure(CHEWING, path, annotations=saved)[0].features
    assert measured.features["chews"] > 0


def test_a_wrong_call_has_a_code_and_each_interfaces_words(gum, wafer):
    with pytest.raises(mepat.WrongCall, match="`strokes=`") as raised:
        gum.run(wafer())
    assert raised.value.code == "wrong-call"
    assert "--" not in str(raised.value)
    assert "--strokes" in raised.value.worded()


def test_a_test_is_named_in_text(gum_bundle):
    assert mepat.load(gum_bundle, "gum").bundle.test == "gum"
    with pytest.raises(mepat.WrongCall, match="is a gum bundle"):
        mepat.load(gum_bundle, "meal")


def test_results_go_from_and_to_dataframes(gum, wafer):
    paths = pd.Series([str(wafer())])
    before = gum.run(paths, strokes=10, subject=7.0, visit="before")
    both = before + gum.run(paths, strokes=10, subject="7", visit="after")
    assert both.to_dataframe().subject.tolist() == ["7", "7"]
    assert both[:1].to_dataframe().inputs.tolist() == paths.tolist()
    assert gum.run(paths, strokes=10, subject=np.nan)[0].subject is None
    assert mepat.compare(both.to_dataframe()).as_dict() == mepat.compare(both).as_dict()
    with pytest.raises(mepat.WrongCall, match="type int"):
        mepat.compare(3)


def test_a_day_that_is_none_is_refused_at_once():
    with pytest.raises(mepat.WrongCall, match="'banana' is no day"):
        mepat.measure("swallow", (np.zeros(16000), 16000), day="banana")


def test_a_sound_and_a_meal_in_memory(demos):
    clip = next((demos("swallow") / "days").iterdir())
    from_file, in_memory = mepat.measure("swallow", clip, soundfile.read(clip, dtype="float32"))
    assert in_memory.swallows == from_file.swallows != []
    test = mepat.load(demos("meal") / "meal.mepat.xml")
    meal = demos("meal") / "patient/meals/meal001.csv"
    from_file, in_memory = test.run(meal, pd.read_csv(meal))
    assert in_memory.mass == from_file.mass > 0


@pytest.mark.parametrize(
    ("library", "error", "command"),
    [
        ("onnxruntime", "ImportError('DLL load failed')", "validate"),
        ("onnxruntime", "OSError('cannot load library')", "validate"),
        ("soundfile", "OSError('sndfile library not found')", "measure"),
    ],
)
def test_a_library_that_will_not_load_is_named(library, error, command, tmp_path):
    (tmp_path / f"{library}.py").write_text(f"raise {error}")
    soundfile.write(clip := tmp_path / "clip.flac", np.zeros(16000), 16000)
    given = [VALID / "meal-default.mepat.xml"] if command == "validate" else ["swallow", clip]
    path = os.pathsep.join([str(tmp_path), *sys.path])
    ended = subprocess.run(
        [sys.executable, "-m", "mepat", command, *given],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.startswith(f"The library {library} cannot be loaded")
    assert "Run: " in ended.stderr
