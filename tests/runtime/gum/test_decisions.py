import numpy as np
import pytest

from mepat import Refusal
from mepat.assays.gum.cascades import Answer, decide
from mepat.assays.gum.efficiency import efficiency_values
from mepat.assays.gum.pairing import pair_sides
from mepat.assays.gum.vocabulary import ONE_AGAINST_REST, ORDERED
from mepat.clinic.views.gum.wording import one_line

CLASSES = (5, 10, 20)
BANDED = ORDERED(strokes=CLASSES, thresholds=(7.5, 15), least=(3, 7, 14), most=(7, 14, 26))


@pytest.mark.parametrize(
    ("estimate", "expected"),
    [
        (10.5, Answer(10.5, 10, 7.5, 15.0)),  # halfway along both edges of the band
        (7.5, Answer(7.5, 5, 5.35, 10.72)),  # a tie goes to the lower class
        (2.0, Answer(2.0, 5, 0.0, 4.0, "below")),
        (-3.0, Answer(0.0, 5, 0.0, 2.0, "below")),
        (39.0, Answer(39.0, 20, 30.0, 55.72, "above")),
    ],
)
def test_the_ordered_cascade_on_paper(estimate, expected):
    assert decide({"estimate": estimate}, BANDED) == expected


def test_class_estimate_and_interval_never_contradict():
    estimates = np.sort(np.random.default_rng(0).uniform(-2, 45, 400))
    answers = [decide({"estimate": each}, BANDED) for each in estimates]
    for answer in answers:
        assert answer.low <= answer.estimate <= answer.high
        assert answer.stroke_class == min(CLASSES, key=lambda each: abs(each - answer.estimate))
    assert (np.diff([[each.low, each.high] for each in answers], axis=0) >= 0).all()


def test_the_papers_cascade_takes_the_first_yes_or_is_unclassified():
    rule = ONE_AGAINST_REST(strokes=CLASSES)
    assert decide({"is_5": -1, "is_10": 0.1, "is_20": 9}, rule).stroke_class == 10
    with pytest.raises(Refusal, match="unclassified"):
        decide({"is_5": -1, "is_10": 0, "is_20": -1}, rule)


@pytest.mark.parametrize(
    ("answer", "tag", "tags"),
    [
        (Answer(15, 15), "Adequate", None),  # the paper's own example
        (Answer(0, 0), "Totally impaired", None),
        (Answer(20, 20), "Normal", None),
        (Answer(15, 10, 11, 20), "Normal", ("Limited", "Adequate", "Normal")),
        (Answer(10, 10, 7, 14), "Limited", ("Impeded", "Limited", "Adequate")),
        (Answer(28, 20, 21, 40), "Better than the norm", ("Better than the norm",)),
    ],
)
def test_tags(answer, tag, tags):
    values = efficiency_values(answer, 20, BANDED)
    assert (values["efficiency"], values["tag"], values["tags"]) == (
        answer.estimate / 20,
        tag,
        tags,
    )


def test_a_result_below_the_range_is_shown_as_a_bound():
    values = efficiency_values(Answer(1, 5, 0, 3, "below"), 20, BANDED) | {"range": "below"}
    assert one_line(values | {"specimens": 1}).startswith(
        "below the healthy range: efficiency at most 25% (healthy people: 70% to 130%)"
    )


def test_strokes_outside_the_calibration_give_no_efficiency():
    with pytest.raises(Refusal, match="more than the 20"):
        efficiency_values(Answer(20, 20), 40, BANDED)
    assert efficiency_values(Answer(1, 5), 0, BANDED)["efficiency"] is None


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        ("a b c d", ["a b", "c d"]),
        ("a b c", []),
        ("anna_1 bert_1 bert_2 carl_2", []),
        ("anna_1 anna_2 scan_3 scan_4", ["anna_1 anna_2", "scan_3 scan_4"]),
        ("p/1 p/2 p/3 q/4", []),
        ("up/7 down/7 up/8 down/8", ["up/7 down/7", "up/8 down/8"]),
        (
            "1_20chews_side1 2_20chews_side1 2_20chews_side2 3_20chews_side2",
            ["2_20chews_side1 2_20chews_side2"],
        ),
        ("p1-back p1-front", ["p1-front p1-back"]),
        ("007-6-A 008-6-B", []),
        ("Scan(2) Scan(3) Scan(4) Scan", ["Scan Scan(2)", "Scan(3) Scan(4)"]),
        ("Scan(2) Scan(4) Scan(5) Scan(6)", []),
        ("Ann(2) Ann Ben(2) Ben", ["Ann Ann(2)", "Ben Ben(2)"]),
        ("Ann Ben(2) Ben Carl", []),
        ("s10 s11 s8 s9", ["s8 s9", "s10 s11"]),
        ("s10 s7 s8 s9", ["s7 s8", "s9 s10"]),
        ("Ben_top Carl_top", []),
        ("Ben_oben Carl_oben", []),
        ("BenTop CarlBottom CarlTop", ["CarlTop CarlBottom"]),
        ("back/7 back/8 front/7 front/8", ["front/7 back/7", "front/8 back/8"]),
    ],
)
def test_sides_are_never_mispaired(names, pairs):
    groups = pair_sides(names.split())
    assert [" ".join(scans) for scans, problem in groups if problem is None] == pairs
    assert sorted(name for scans, _ in groups for name in scans) == sorted(names.split())
