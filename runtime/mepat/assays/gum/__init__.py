"""The gum test: masticatory efficiency from scans of pressed two-colour gum."""

from dataclasses import dataclass
from typing import Literal

from mepat.core.assay import PICTURES, Assay
from mepat.core.cases import PURPOSES, Column
from mepat.core.options import RUNNING, Input, Option, Options, option
from mepat.core.results import Result, occasional

MOST_STROKES = 1000


@dataclass(kw_only=True)
class GumOptions(Options):
    """The keywords of `run`, `measure` and `report`."""

    image_b: Input | None = option("file", unique=True)  # the wafer's other side
    strokes: int | None = option(
        "number",
        "The strokes that were made.",
        needed_to=("run", "calibrate"),
        carried=True,
        high=MOST_STROKES,
        whole=True,
        flag_of=RUNNING,
        label="Strokes",
    )
    dpi: float | None = option(
        "number",
        "The scale of scans that state none, where a bundle needs one.",
        low=50,
        high=9600,
        label="Resolution (dpi)",
        hint="Only if the bundle asks for it",
    )
    mask: Input | None = option(
        "file", "A corrected outline, or a folder of STEM.png outlines.", is_input=False
    )
    mask_b: Input | None = option("file", is_input=False)
    pair: bool = option(
        "switch", "Consecutive scans are two sides.", flag_of=RUNNING, in_sheet="never"
    )
    pair_wafers: bool = option(
        "switch",
        "Consecutive wafers on a page are two sides.",
        flag_of=RUNNING,
        in_sheet="all",
        label="Both sides are on one page",
    )
    same_wafer: bool = option(
        "switch",
        "The sides are of one wafer, though their outlines differ.",
        in_sheet="all",
        label="These are one wafer, though their outlines differ",
    )
    cut_off: float | None = option(
        "number",
        "Your own cut-off for the variance of hue.",
        high=1,
        flag_of=("measure",),
        in_sheet="all",
        label="Your cut-off",
        hint="For the variance of hue, if you have one",
    )
    root_cut_off: float | None = option(
        "number", "Or one for its square root.", high=1, flag_of=("measure",), in_sheet="all"
    )
    outline: Literal["default", "scaled", "paper"] | None = option(
        "text",
        "default; scaled, as in bundles of format 1.0; or paper for mean shift.",
        flag_of=("measure",),
        in_sheet="all",
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class GumResult(Result):
    """One specimen. An efficiency of 1 is the healthy norm; low and high bound a 90% interval."""

    specimen: int | None = None  # which of the scan's `specimens`
    specimens: int | None = None
    strokes: int | None = None
    verdict: Literal["below", "within", "above"] | None = None  # the healthy range
    equivalent_strokes: float | None = None  # that a healthy person needs for this mixture
    equivalent_strokes_low: float | None = None
    equivalent_strokes_high: float | None = None
    stroke_class: float | None = None
    range: Literal["below", "within", "above"] | None = None  # of the calibrated strokes
    efficiency: float | None = None
    efficiency_low: float | None = None
    efficiency_high: float | None = None
    efficiency_bound: float | None = None
    healthy_low: float | None = None  # the efficiencies of nine in ten healthy people
    healthy_high: float | None = None
    percentile: float | None = occasional()  # among healthy people, under a reference bundle
    tag: str | None = None
    tags: list[str] | None = None
    hue_variance: float | None = None  # circular, 1 − R
    root_hue_variance: float | None = None
    cut_off: float | None = occasional()  # the user's own, in `measure`
    root_cut_off: float | None = occasional()
    above_cut_off: bool | None = occasional()  # and so less mixed
    sides: int | None = None  # that were measured
    corrected: bool | None = None  # by a mask
    camera: bool | None = None  # a photo, by its metadata, and not a scan
    doubts: list[str] | None = None  # about the outline


def which_wafer(number: int | None, of: int | None) -> str:
    """Which of a scan's several wafers a result is about, as in "wafer 1 of 2"; else empty."""
    return f"wafer {number} of {of}" if of and of > 1 else ""


GUM = Assay(
    "gum",
    GumOptions,
    GumResult,
    (Column("image", "file", PURPOSES, unique=True),),
    (PICTURES, Option("masks", "file", help="Write outlines to this folder.")),
)
