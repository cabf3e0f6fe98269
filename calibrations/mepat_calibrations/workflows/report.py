"""The calibration report, and the order that it shares with the evaluation report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mepat.documents.overview import overview
from mepat.documents.performance import confusion_section
from mepat.documents.sections import Section, page
from mepat.documents.wording import joined
from mepat_protocol.bundle import Bundle


def report_path(bundle: Path) -> Path:
    """The report beside a bundle: blue.report.html for blue.mepat.xml."""
    return bundle.with_name(f"{bundle.stem.removesuffix('.mepat')}.report.html")


def is_report_without_bundle(report: Path) -> bool:
    """An unproven attempt leaves a report alone, which the next attempt may replace."""
    return report.is_file() and b"<title>Unproven calibration" in report.read_bytes()[:1000]


def ordered(
    own: Sequence[Section], refused: Sequence[str]
) -> tuple[list[Section], list[Section], list[Section]]:
    """A test's sections as those to check first, the refusals too; the rest; and its galleries."""
    checking = [each for each in own if each.to_check]
    checking += [Section("Inputs left out", refused)] if refused else []
    rest = [each for each in own if not each.to_check]
    return checking, [s for s in rest if not s.thumbnails], [s for s in rest if s.thumbnails]


def to_check_first(sections: Sequence[Section]) -> list[str]:
    """A sentence on the sections that list likely mistakes, with their sizes; none if none do."""
    parts = [
        f"{each.title.lower()} ({sum(len(table.rows) for table in each.tables):,})"
        for each in sections
        if each.to_check
    ]
    said = f"Before you trust these figures or add people, check the {joined(parts)}."
    return [said] if parts else []


def report_page(bundle: Bundle, own: Sequence[Section], refused: Sequence[str]) -> str:
    """The calibration report. It names the study's files, so it stays in the lab."""
    about, *facts, performance, operator, identity = overview(bundle)
    checking, rest, galleries = ordered(own, refused)
    sections = [*checking, performance, *confusion_section(bundle.performance), *rest]
    sections += [replace(about, text=about.text[1:]), *facts, operator, identity, *galleries]
    opening = [about.text[0], *to_check_first(checking)]
    kind = "Unproven calibration" if bundle.about.unproven else "Calibration"
    return page(f"{kind} of the {bundle.test} test", sections, bundle.about.marks, opening)
