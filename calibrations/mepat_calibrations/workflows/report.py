"""The calibration report."""

from collections.abc import Sequence
from pathlib import Path

from mepat.documents.overview import confusion_section, overview
from mepat.documents.sections import Section, page
from mepat_protocol.bundle import Bundle


def report_path(bundle: Path) -> Path:
    """The report beside a bundle: blue.report.html for blue.mepat.xml."""
    return bundle.with_name(f"{bundle.stem.removesuffix('.mepat')}.report.html")


def is_report_without_bundle(report: Path) -> bool:
    """An unproven attempt leaves a report alone, which the next attempt may replace."""
    return report.is_file() and b"<title>Unproven calibration" in report.read_bytes()[:1000]


def report_page(bundle: Bundle, own: Sequence[Section], refused: Sequence[str]) -> str:
    """The calibration report. It names the study's files, so it stays in the lab."""
    about, *facts, performance, operator, identity = overview(bundle)
    sections = [about, performance, *confusion_section(bundle.performance)]
    if refused:
        sections.append(Section("Inputs left out", refused))
    galleries = [section for section in own if section.thumbnails]
    sections += [section for section in own if not section.thumbnails]
    sections += [*facts, operator, identity, *galleries]
    kind = "Unproven calibration" if bundle.about.unproven else "Calibration"
    return page(f"{kind} of the {bundle.test} test", sections, bundle.about.marks)
