"""The patient report, from the command and from Python."""

import base64
import io
from dataclasses import replace

import lxml.html
import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import mepat
from mepat.assays.gum import GumResult
from mepat.clinic.page.answers import about
from mepat.clinic.patient_report import explanation, report_html
from mepat.clinic.records.bundles import Setup
from mepat.clinic.views.timeline import timeline
from mepat.clinic.views.view import Scale, view_of
from mepat_protocol.bundle import Figure
from page_driver import pdf_of

INPUTS = {
    "gum": ("patients/healthy.jpg", {"strokes": 20}),
    "chewing": ("new-person.csv", {}),
    "swallow": ("days/2026-04-01.flac", {}),
    "meal": ("patient/meals/meal001.csv", {}),
}


def demo_report(demos, name):
    path, options = INPUTS[name]
    test = mepat.load(demos(name) / f"{name}.mepat.xml")
    return test, test.report(demos(name) / path, **options)


def pages(html):
    return lxml.html.fromstring(html).findall(".//article")


def picture(page):
    address = page.find(".//img").get("src")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        (
            "gum",
            lambda result: (
                f"{result.verdict.capitalize()} the healthy range: {result.efficiency:.0%}"
            ),
        ),
        ("chewing", lambda result: f"{result.chews} chews"),
        ("swallow", lambda result: f"{len(result.swallows)} swallows"),
        ("meal", lambda result: f"About {result.mass:.0f} g and {result.energy:.0f} kcal"),
    ],
)
def test_each_test_has_a_report(demos, name, headline):
    test, report = demo_report(demos, name)
    [page], bundle = pages(report.html), test.bundle
    assert page.find_class("headline")[0].text == headline(report.results[0])
    assert picture(page).width >= 500
    assert page.find_class("dot")
    for said in (
        "What this means",
        "Calibrated on generated data",
        bundle.settings.population["reference"].rstrip("."),
        bundle.settings.acquisition["device"],
        bundle.uid,
        bundle.digest,
    ):
        assert said in page.text_content()
    assert str(demos(name)) not in report.html


def test_the_command_gives_each_input_a_page_and_overwrites_nothing(
    cli, gum_bundle, wafer, tmp_path
):
    (broken := tmp_path / "broken.png").write_text("no picture")
    output = tmp_path / "report.html"
    call = ("report", gum_bundle, wafer(), broken, "--strokes", 10, "-o", output)
    assert cli(*call, "--subject", "<script>x</script>").code == 1
    first, second = pages(html := output.read_text("utf-8"))
    assert "<script>x</script>" in first.text_content()
    assert "<script" not in html
    assert "broken.png: not a readable" in second.text_content()
    assert str(tmp_path) not in html
    assert "exists already" in cli(*call).err
    assert output.read_text("utf-8") == html


def test_a_name_that_is_not_html_is_a_wrong_call(cli, gum_bundle, wafer, tmp_path):
    ended = cli("report", gum_bundle, wafer(), "--strokes", 10, "-o", tmp_path / "a.pdf")
    assert ended.code == 2
    assert "a browser saves it as PDF" in ended.err


def test_a_corrected_outline_is_declared(gum_bundle, wafer, tmp_path):
    test, scan, mask = mepat.load(gum_bundle), wafer(), tmp_path / "mask.png"
    [found] = test.run(scan, strokes=10, side_files=["masks"])
    mask.write_bytes(found.files["masks"]["scan.png"])
    assert "corrected by hand" in test.report(scan, strokes=10, mask=mask).html
    assert "corrected by hand" not in test.report(scan, strokes=10).html


def test_each_wafer_of_a_scan_gets_its_own_page_and_close_up(gum_bundle, wafer, tmp_path):
    sheet = Image.new("RGB", (1240, 1754), (28, 30, 32))
    sheet.paste(Image.open(wafer(strokes=5)), (100, 100))
    sheet.paste(Image.open(wafer(strokes=20)), (700, 100))
    sheet.save(path := tmp_path / "a4.png", dpi=(150, 150))
    both = pages(mepat.load(gum_bundle).report(path, strokes=20).html)
    assert [page.find_class("part")[0].text for page in both] == ["Wafer 1 of 2", "Wafer 2 of 2"]
    poor, good = (np.asarray(picture(page))[220:420, 220:420] for page in both)
    assert min(poor[..., 0].min(), good[..., 0].min()) > 150  # gum fills the middle
    assert poor[..., 1].std() > 1.5 * good[..., 1].std()


@pytest.mark.parametrize(
    ("values", "headline", "said"),
    [
        ({}, "Below the healthy range: 50%", "On the paper’s scale: Limited."),
        (
            {"efficiency": 0.63, "verdict": "within"},
            "Within the healthy range: 63%",
            "(healthy people: 62% to 150%). Chewing mixes",
        ),
        ({"efficiency": 0.618}, "Below the healthy range: 61.8%", "reach 62.0% to 150.0%"),
        (
            {"range": "below", "efficiency_bound": 0.25},
            "Below the healthy range: at most 25%",
            "after 5, the few",
        ),
        (
            {"range": "above", "efficiency_bound": 1.0, "verdict": "above"},
            "Above the healthy range: over 150%",
            "more mixed",
        ),
        ({"verdict": None}, "Efficiency 50%", "has no healthy range"),
        ({"efficiency": None, "strokes": 2}, "No efficiency", "2 strokes are too few"),
    ],
)
def test_gum_results_in_words(gum_bundle, values, headline, said):
    usual = {"strokes": 20, "range": "within", "tag": "Limited", "tags": ["Limited", "Adequate"]}
    usual |= {"efficiency": 0.5, "efficiency_low": 0.4, "efficiency_high": 0.7, "doubts": []}
    usual |= {"equivalent_strokes": 10, "equivalent_strokes_low": 8, "equivalent_strokes_high": 14}
    usual |= {
        "verdict": "below",
        "healthy_low": 0.62,
        "healthy_high": 1.5,
        "efficiency_bound": None,
    }
    result = GumResult.of(usual | {"corrected": False} | values, test="gum", inputs=("a.png",))
    explained = explanation(result, mepat.load(gum_bundle).bundle)
    assert explained.headline == headline
    assert said in " ".join([explained.detail, *explained.meaning])


@pytest.mark.parametrize(
    ("sizes", "swapped"),
    [
        ({"a.wav": 10, "a.csv": 900}, False),
        ({"a.eaf": 900, "a.edf": 10}, True),
        ({"coded.csv": 10, "sensor.csv": 900}, True),
    ],
)
def test_a_meals_recording_is_told_from_its_annotations(tmp_path, sizes, swapped):
    for name, size in sizes.items():
        (tmp_path / name).write_bytes(bytes(size))
    assert view_of("meal").second_first(*(tmp_path / name for name in sizes)) is swapped


def test_only_the_safer_figure_is_quoted_where_a_bundle_stores_two(gum_bundle, wafer):
    test = mepat.load(gum_bundle)
    stored = {"mae": 1.7, "mae_twins_together": 2.3, "not_normal": 0.11, "answered": 0.98}
    figures = {name: Figure(value) for name, value in stored.items()}
    performance = replace(test.bundle.performance, figures=figures, baselines={})
    test = replace(test, bundle=replace(test.bundle, performance=performance))
    shown, [page] = about(Setup("gum", test)), pages(test.report(wafer(), strokes=10).html)
    for text in (shown["accuracy"], page.findall(".//section")[-1].text_content()):
        assert "off by 2.3 strokes" in text
        assert "98%" in text
        assert "11%" not in text
    [table] = shown["sections"][1]["tables"]
    assert [value for _, value in table["rows"]] == ["2.3 strokes", "98%"]


def test_a_scale_keeps_its_marks_on_the_line():
    scale = Scale("", 1.5, ())
    assert [scale.percent(each) for each in (-1, 0.3, 0.75, 4)] == [0, 20, 50, 100]


@pytest.mark.parametrize("signal", [np.zeros(9), np.full(9, np.nan), np.r_[1.0, np.nan, 2.0]])
def test_a_timeline_takes_a_flat_or_missing_signal(signal):
    assert Image.open(io.BytesIO(timeline({}, 0, 9, ("sensor", signal)))).width == 1440


@pytest.mark.browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", INPUTS)
def test_a_wordy_report_prints_on_one_page_with_every_name_whole(browser, demos, name, paper):
    test, report = demo_report(demos, name)
    bundle, long = test.bundle, "Volunteers of the Dental School with natural teeth, " * 2 + "end"
    settings = replace(
        bundle.settings,
        acquisition={"device": long},
        population={"reference": long, "eligibility": long},
    )
    about = replace(bundle.about, title=long, parent="0" * 64, personal=True, unproven=True)
    facts = {"name": long}
    bundle = replace(bundle, about=about, settings=settings, operator=facts, food_or_sensor=facts)
    [result] = report.results
    extra = {"subject": long, "visit": long, "corrected": True, "unknown_labels": [long]}
    extra = {name: value for name, value in extra.items() if hasattr(result, name)}
    result = replace(result, inputs=(long,), value_names=(*result.value_names, *extra), **extra)
    html = report_html(replace(bundle, signer="a" * 64), [result] * 2)
    printed = PdfReader(io.BytesIO(pdf_of(browser, html, paper))).pages
    assert len(printed) == 2
    for page in printed:
        assert "medicaldevice" in "".join(page.extract_text().split())
        assert "".join(page.extract_text().split()).count("".join(long.split())) >= 9
        assert page.images
