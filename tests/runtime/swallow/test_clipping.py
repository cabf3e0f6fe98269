import numpy as np
import pytest

import mepat
from mepat_calibrations.swallow import sounds


def recorded(kinds):
    rng = np.random.default_rng(0)
    return sounds.recording(rng, sounds.person(rng), kinds)


def measured(sound, **options):
    [result] = mepat.measure("swallow", (sound, sounds.RATE), **options)
    return result


@pytest.mark.parametrize("ceiling", [1, 0.05])
def test_clipped_swallows_are_refused_until_a_person_marks_them(ceiling, tmp_path):
    sound = ceiling * np.clip(30 * recorded(["water"] * 6)[0], -1, 1)
    result = measured(sound)
    assert result.code == "clipped"
    assert "Lower the recorder's gain" in result.reason
    (tmp_path / "marks.txt").write_text("0.6\t1.2\tswallow\n")
    assert len(measured(sound, annotations=tmp_path / "marks.txt").swallows) == 1


def test_clipped_coughs_among_swallows_are_not_refused():
    sound, events = recorded(["cough", "water", "cough"] * 4)
    for cough in (each for each in events if each.kind == "cough"):
        sound[round(cough.start * sounds.RATE) : round(cough.end * sounds.RATE)] *= 20
    assert len(measured(np.clip(sound, -1, 1)).swallows) == 4


def test_clipped_clicks_a_strong_hum_and_an_offset_are_not_refused():
    sound, _ = recorded(["water"] * 6)
    hum = 0.6 * np.sin(2 * np.pi * 50 * np.arange(len(sound)) / sounds.RATE)
    for each in (np.clip(5 * sound, -1, 1), sound + hum, sound + 0.5):
        assert len(measured(each).swallows) == 6
