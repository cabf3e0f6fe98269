"""Every figure that people are shown has a definition, and none appears under its stored name."""

import html
import re
from dataclasses import replace

import pytest

import mepat
from mepat.clinic.exports.methods_paragraph import methods_paragraph
from mepat.clinic.patient_report import bundle_facts
from mepat.core.glossary import glossary_of
from mepat.documents.performance import UNDEFINED, figure_text, opening, performance_section
from mepat.documents.quoted import quoted
from mepat_calibrations.api import evaluate
from mepat_protocol.bundle import Figure
from mepat_protocol.read import read_bundle
from mepat_schema import CONFORMANCE

STORED = sorted((CONFORMANCE / "valid").glob("*.mepat.xml"))


def text_of(page):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL))


def check_words(text, test, *performances):
    """Fails on a figure or baseline with no definition, and on a stored name in `text`."""
    glossary, names = glossary_of(test), set()
    for each in map(quoted, performances):
        figures = {*each.figures, *(name for own in each.baselines.values() for name in own)}
        assert [name for name in figures if name not in glossary] == []
        assert [name for name in each.baselines if not glossary.baseline(name)] == []
        names |= {*figures, *each.baselines}
    jargon = {name for name in names if "_" in name or name in ("mae", "mcc", "sem", "f1")}
    assert jargon & set(re.findall(r"\w+", text)) == set()
    assert UNDEFINED not in text


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_stored_bundles_of_every_format_are_told_in_words(cli, path):
    bundle = read_bundle(path.read_bytes())
    other = next(each for each in STORED if each != path and each.name[:3] == path.name[:3])
    shown = [cli("inspect", path).out, methods_paragraph(bundle)]
    shown += [bundle_facts(bundle, trusted=False)["accuracy"]]
    shown += [line for line in cli("diff", other, path).out.splitlines() if "better" in line]
    check_words(" ".join(shown), bundle.test, bundle.performance)
    assert "is better)" in shown[-1]
    assert 2 <= len(re.findall(r"\.( |$)", opening(bundle))) <= 3


@pytest.mark.parametrize("test", ["gum", "chewing", "swallow", "meal"])
def test_reports_and_catalogue_are_told_in_words(demos, test, tmp_path):
    folder = demos(test)
    path, sheet = folder / f"{test}.mepat.xml", folder / "samples.csv"
    found = evaluate(path, sheet, report=tmp_path / "here.html", jobs=1)
    mepat.publish(path, folder=tmp_path / "site")
    pages = [page.read_text("utf-8") for top in (folder, tmp_path) for page in top.rglob("*.html")]
    assert len(pages) >= (2 if found.bundle.about.personal else 4)
    text = " ".join([*map(text_of, pages), found.transfer.statement])
    check_words(text, test, found.performance, found.bundle.performance)
    assert "<img" in found.report.read_text("utf-8")
    first = (folder / f"{test}.report.html").read_text("utf-8").split("<section>")[0]
    assert opening(found.bundle) in text_of(first)


def test_a_figure_with_no_definition_is_counted_and_fails_the_check():
    bundle = read_bundle((CONFORMANCE / "valid/gum-default.mepat.xml").read_bytes())
    odd = replace(bundle.performance, figures={"new_figure": Figure(1)})
    section = performance_section("gum", odd)
    assert "new_figure" not in str(section)
    assert "also states 1 figure that" in section.text[-1]
    with pytest.raises(AssertionError):
        check_words("", "gum", odd)


def test_figures_come_with_their_unit_and_direction():
    gum = glossary_of("gum")
    assert gum["not_normal"].heading == "Healthy people wrongly flagged (lower is better)"
    assert figure_text(gum["not_normal"], Figure(0.863, 0.8, 0.9)) == "86% (80% to 90%)"
    assert figure_text(gum["bias"], Figure(-0.04, -1.26, 1)) == "0.0 strokes (−1.3 to 1.0)"
    assert gum["sem_at_20"].title == "Scatter between one person's repeats, at 20 strokes"
