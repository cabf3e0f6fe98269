from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import mepat
from mepat_calibrations import api
from mepat_calibrations.gum.scoring import ANSWER, Scored, flags_too_many
from mepat_calibrations.gum.simulate import Gum, specimen, write_specimen, write_study
from mepat_protocol.bundle import Figure

GUM = Gum(area_mm2=400, dpi=150)


@pytest.mark.parametrize(
    ("strokes", "share"),
    [((8, 8, 12, 12), 0.75), ((10, 10, 20, 20), 1), ((15, 15, 20, 20), 1), ((20,) * 4, None)],
)
def test_those_who_chew_half_as_well(strokes, share):
    answers = np.zeros(4, ANSWER)
    answers["top"], answers["below_at_top"] = 20, [1, 1, 1, 0]
    assert Scored(np.array(strokes), answers).half_found() == share


def test_the_gate():
    assert not flags_too_many({"not_normal": Figure(0.2)})
    assert "It flags 21% of healthy people" in flags_too_many({"not_normal": Figure(0.21)})[0]


def test_every_bundle_states_both_rates(gum_study):
    figures = gum_study.performance.figures
    assert figures["not_normal"].value <= 0.2 < 0.7 < figures["half_found"].value


def test_one_stroke_count_makes_a_reference_bundle(tmp_path):
    sheet = write_study(tmp_path, GUM, people=20, strokes=(20,))
    outcome = api.calibrate("gum", sheet, tmp_path / "b.mepat.xml", jobs=1)
    assert outcome.status == "ok"
    test, rng = mepat.load(outcome.path), np.random.default_rng(5)
    scans = [write_specimen(tmp_path / f"n{n}", specimen(n, GUM, rng), GUM)[0] for n in (0, 8, 20)]
    made = test.report(scans, strokes=20)
    assert [each.verdict for each in made.results] == ["below", "below", "within"]
    assert f"Within the healthy range: percentile {made.results[2].percentile:g}" in made.html
    assert "half as well was not measured" in made.html
    with Image.open(scans[2]) as scan:
        [darker] = test.run(scan.point(lambda level: 255 * (level / 255) ** 1.4), strokes=20)
    assert darker.percentile == pytest.approx(made.results[2].percentile, abs=5)
    one_colour = specimen(20, replace(GUM, first=GUM.second), rng)[0]
    assert test.run(one_colour, strokes=20)[0].verdict == "below"
    healthy = test.run(sheet=sheet)
    assert 35 < np.median([each.percentile for each in healthy]) < 65
    assert test.run(scans[2], strokes=15)[0].code == "other-strokes"
    lines = sheet.read_text().splitlines()[:10]
    sheet.write_text("\n".join(lines))
    with pytest.raises(mepat.Refusal, match=r"takes 10 healthy people .* has 9"):
        api.calibrate("gum", sheet, tmp_path / "c.mepat.xml", jobs=1)
