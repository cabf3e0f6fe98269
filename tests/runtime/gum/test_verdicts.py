import re
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

import mepat
from mepat.assays.gum.cascades import decide
from mepat.assays.gum.colour import colour_features
from mepat.assays.gum.decision_steps import PERCENTILE
from mepat.assays.gum.efficiency import efficiency_values
from mepat.assays.gum.hue_variance import hue_values
from mepat.assays.gum.pairing import named_pairs
from mepat.assays.gum.percentile import percentile_values
from mepat.assays.gum.same_wafer import LIMIT, mismatch, radial_profile
from mepat.assays.gum.vocabulary import ORDERED
from mepat.clinic.views.gum.wording import explanation, one_line
from mepat_protocol.bundle import Figure
from mepat_schema import CONFORMANCE

BANDED = ORDERED(strokes=(5, 10, 20), thresholds=(7.5, 15), least=(3, 7, 12.42), most=(7, 14, 26))
SIDES = [CONFORMANCE / f"inputs/wafer-side{n}.png" for n in (1, 2)]
STRANGERS = CONFORMANCE / "inputs/two-wafers.png"


def values_at(estimate, strokes):
    answer = decide({"estimate": estimate}, BANDED)
    own = {"strokes": strokes, "range": answer.range, "equivalent_strokes": answer.estimate}
    return efficiency_values(answer, strokes, BANDED) | own


@pytest.mark.parametrize(
    ("estimate", "verdict"), [(9.7, "below"), (9.71, "within"), (20, "within"), (20.01, "above")]
)
def test_the_healthy_range_between_two_classes(estimate, verdict):
    values = values_at(estimate, 15)  # halfway: 9.71 to 20 strokes
    assert (values["healthy_low"], values["healthy_high"]) == (0.6473, 1.3333)
    assert values["verdict"] == verdict


@pytest.mark.parametrize("strokes", [5, 13, 20])
def test_the_words_never_contradict_the_numbers(strokes):
    for estimate in np.arange(0, 45, 0.03):
        said = explanation(values_at(estimate, strokes))
        verdict, limit, shown = re.fullmatch(r"(\w+) .*: (\D*)([\d.]+)%", said.headline).groups()
        low, high = map(float, re.search(r"([\d.]+)% to ([\d.]+)%", said.detail).groups())
        shown = float(shown) + {"under ": -1e-6, "over ": 1e-6}.get(limit, 0)
        assert verdict == ("Below" if shown < low else "Above" if shown > high else "Within")
        assert verdict == "Below" or "paper" not in said.detail
        assert not re.search("Normal|Adequate|Better", " ".join([said.detail, *said.meaning]))


def outline(seed, size=1.0, turn=0.0, oval=1.0):
    rng, angles = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, 200)
    radii = 1 + sum(
        rng.normal(0, 0.25) / k * np.cos(k * angles + rng.uniform(0, 7)) for k in range(2, 7)
    )
    edge = 90 * size * radii * np.exp(1j * (angles + turn))
    points = np.column_stack([edge.real * oval, edge.imag]) + 300
    return cv2.fillPoly(np.zeros((600, 600), np.uint8), [points.round().astype(np.int32)], 1)


def test_outlines_match_at_any_size_turn_or_tilt_and_strangers_do_not():
    fronts = [radial_profile(outline(seed)) for seed in range(12)]
    backs = [radial_profile(outline(n, 0.5 + n / 8, n, 0.96)[::-1].copy()) for n in range(12)]
    questioned = np.array([[mismatch(a, b) > LIMIT for b in backs] for a in fronts])
    assert not questioned.diagonal().any()
    assert questioned.sum() >= 0.9 * 12 * 11


def test_two_wafers_are_refused_as_a_pair_unless_vouched_for():
    [refused] = mepat.measure("gum", STRANGERS, pair_wafers=True)
    assert (refused.code, refused.setting) == ("different-wafers", "same_wafer")
    [vouched] = mepat.measure("gum", STRANGERS, pair_wafers=True, same_wafer=True)
    assert (vouched.status, vouched.sides) == ("ok", 2)


def test_sides_are_compared_by_the_default_outline_under_the_papers(monkeypatch):
    def with_a_stray_part(scan, wafer, *_):
        stray = np.roll(wafer, next(shifts), axis=1)
        return wafer | stray * (np.arange(len(wafer)) < len(wafer) // 2)[:, None]

    shifts = iter((0, 25))
    monkeypatch.setattr("mepat.assays.gum.specimens.mean_shift_outline", with_a_stray_part)
    [result] = mepat.measure("gum", SIDES, pair=True, outline="paper", jobs=1)
    assert (result.status, next(shifts, None)) == ("ok", None)
    monkeypatch.undo()
    [refused] = mepat.measure("gum", STRANGERS, pair_wafers=True, outline="paper")
    assert refused.code == "different-wafers"


@pytest.mark.parametrize("dpi", [150, 600])
def test_the_variance_of_hue_is_one_with_or_without_a_bundle_or_a_dpi(dpi, tmp_path):
    with Image.open(SIDES[0]) as image:
        image.save(scan := tmp_path / "scan.png", dpi=(dpi, dpi))
    test = mepat.load(CONFORMANCE / "valid/gum-default-mixing.mepat.xml")
    [measured], [run] = mepat.measure("gum", scan), test.run(SIDES[0], strokes=20)
    assert measured.hue_variance == run.hue_variance > 0


def test_only_names_that_name_somebody_pair_unasked():
    names = ["back.jpg", "front.jpg", "Scan.jpg", "Scan (2).jpg", "7_back.jpg", "7_front.jpg"]
    assert named_pairs(names) == [("7_front.jpg", "7_back.jpg")]


def test_one_side_is_judged_by_its_own_band_and_figures():
    test = mepat.load(CONFORMANCE / "valid/gum-default-one-side.mepat.xml")
    made, bundle = test.report(SIDES[0], strokes=20), test.bundle
    [one], [both] = made.results, test.run(SIDES, strokes=20, pair=True)
    for result, step in ((one, bundle.recipe["gum.one_side"]), (both, bundle.classifier.decision)):
        assert result.healthy_low == pytest.approx(step.numbers("least")[-1] / 20, abs=1e-4)
    assert (one.sides, both.sides, one.healthy_low != both.healthy_low) == (1, 2, True)
    error = bundle.performance.figures["mae_one_side"].value
    assert re.search(rf"One side was measured[^<]* off by {error:.1f} strokes", made.html)
    assert 'class="band' in made.html


def test_a_change_from_one_side_takes_that_sides_noise():
    test = mepat.load(CONFORMANCE / "valid/gum-default-one-side.mepat.xml")
    stated = {"sem_at_20": Figure(1), "sem_at_20_one_side": Figure(3)}
    test = replace(
        test,
        bundle=replace(test.bundle, performance=replace(test.bundle.performance, figures=stated)),
    )
    for sides, sem in ((2, 0.05), (1, 0.15)):
        usual = {"test": "gum", "subject": "x", "strokes": 20, "sides": sides, "efficiency": 0.5}
        found = mepat.compare([usual | {"visit": each} for each in "12"], bundle=test)
        assert found["efficiency"].patients[0]["sem"] == pytest.approx(sem)


def test_the_variance_of_hue():
    red_and_green = np.array([[255, 0], [0, 255], [0, 0]], np.uint8)  # 120° apart: R = cos 60°
    assert hue_values(red_and_green) == {"hue_variance": 0.5, "root_hue_variance": 0.7071}
    pixels = np.random.default_rng(0).integers(0, 4, (3, 500), np.uint8)  # with many greys
    feature = colour_features(pixels, 100, ["CVOH"])["CVOH"]
    assert hue_values(pixels)["hue_variance"] == pytest.approx(feature, abs=2e-6)


def test_a_report_with_the_users_cut_off(cli, tmp_path):
    page = tmp_path / "report.html"
    finished = cli("report", "gum", STRANGERS, "--strokes", 20, "--cut-off", "0,02", "-o", page)
    assert finished.code == 0
    assert re.findall("wafer . of 2: (.*) your cut-off of 0.02", finished.out) == [
        "less mixed than",
        "mixed at least as well as",
    ]
    assert "Less mixed than the clinic’s cut-off of 0.02" in page.read_text(encoding="utf-8")
    by_root = mepat.measure("gum", STRANGERS, root_cut_off=0.02)
    assert [each.above_cut_off for each in by_root] == [True, True]
    with pytest.raises(mepat.WrongCall, match="own healthy range"):
        mepat.load(CONFORMANCE / "valid/gum-default.mepat.xml").run(SIDES, strokes=20, cut_off=0.1)


@pytest.mark.parametrize("camera", [False, True])
def test_the_words_say_whether_it_is_from_a_photo(camera):
    values = {"hue_variance": 0.04, "root_hue_variance": 0.2, "specimens": 1, "camera": camera}
    assert ("from a photo" in one_line(values)) == camera
    assert ("from a photo" in " ".join(explanation(values).cautions)) == camera


def test_bland_altman_by_hand(cli, tmp_path):
    table = tmp_path / "hue.csv"
    table.write_text("subject;hue_variance;View Gum\na;0,2;0,1\nb;0,5;0,3\nc;0,4;0,1\nd;0,3;\n")
    call = ("bland-altman", table, "--against", "view gum")
    [found] = cli(*call, "--json", "-o", tmp_path / "plot.html").lines
    limits = [found[name]["value"] for name in ("bias", "lower", "upper")]
    assert limits == pytest.approx([0.2, 0.004, 0.396])  # the differences have an SD of 0.1
    assert found["bias"]["high"] == pytest.approx(0.2 + 4.3027 * 0.1 / 3**0.5, abs=1e-4)
    assert (found["pairs"], "row 5" in found["left_out"][0]) == (3, True)
    assert "does not show that the two measure the same" in cli(*call).out
    assert "'VOH'" in cli("bland-altman", table, "--against", "VOH").err


def test_bland_altman_takes_the_sheets_own_column_of_a_results_name(cli, tmp_path):
    table = tmp_path / "hue.csv"
    rows = "a,0.2,0.1\nb,0.5,0.3\nc,0.4,0.1\nd,0.3,NA\ne,0.3,n/a\n"
    table.write_text(f"subject,hue_variance,sheet_hue_variance\n{rows}")
    [found] = cli("bland-altman", table, "--against", "hue_variance", "--json").lines
    assert (found["bias"]["value"], len(found["left_out"])) == (pytest.approx(0.2), 2)
    table.write_text(f"subject,hue_variance,earlier\n{rows}")
    assert "with itself" in cli("bland-altman", table, "--against", "Hue variance").err


def test_repeats_of_a_person_are_no_more_evidence_of_a_trend():
    pairs = {"a": (0.2, 0.1), "b": (0.5, 0.3), "c": (0.4, 0.1), "d": (0.7, 0.3)}
    rows = [{"subject": k, "hue_variance": new, "old": old} for k, (new, old) in pairs.items()]
    once, thrice = (mepat.bland_altman(rows * n, against="old").trend_p for n in (1, 3))
    assert thrice == pytest.approx(once)


@pytest.mark.parametrize(
    ("score", "percentile", "verdict"),
    [(-9, 1, "below"), (0.49, 4.9, "below"), (0.5, 5, "within"), (20, 99, "above")],
)
def test_percentiles(score, percentile, verdict):
    values = percentile_values(
        score, 20, PERCENTILE(strokes=20, percentiles=np.arange(1, 100) / 10)
    )
    assert (values["percentile"], values["verdict"]) == (percentile, verdict)
