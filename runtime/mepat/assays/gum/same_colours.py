"""Whether a specimen is a bundle's gum, by tints that exposure does not change."""

import numpy as np

from mepat.assays.gum.flaws import glare
from mepat.assays.gum.mixing import SPOILERS
from mepat.core.pipeline import Columns
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

TINTS = ("pale_green", "pale_blue", "vivid_green", "vivid_blue")
NAMES = (*TINTS, "typical_relief", *SPOILERS)


def end_tints(features: Columns) -> np.ndarray:
    """Each specimen's pale and vivid tint as green + i·blue, in two rows."""
    return np.array(
        [features[f"{e}_green"] + 1j * features[f"{e}_blue"] for e in ("pale", "vivid")]
    )


def distance_from_segment(colours: np.ndarray, ends: np.ndarray, widening: float) -> np.ndarray:
    """How far a column of complex colours strays from a segment. Strong ones get more room."""
    start, line = ends[0], ends[1] - ends[0]
    along = np.clip(((colours - start) * line.conjugate()).real / max(abs(line) ** 2, 1e-12), 0, 1)
    return (np.abs(colours - start - along * line) - widening * np.abs(colours)).max(axis=0)


def tint_distance(features: Columns, domain: Step) -> np.ndarray:
    """How far each specimen's tints lie from the gum's mixing line."""
    ends = np.array(domain.numbers("green")) + 1j * np.array(domain.numbers("blue"))
    return distance_from_segment(end_tints(features), ends, domain.number("widening"))


def harshness(features: Columns) -> np.ndarray:
    """The relief times the pale end's strength. A wrong gamma raises both at once."""
    return features["typical_relief"] * np.exp(np.abs(end_tints(features)[0]))


def check_same_colours(features: Columns, domain: Step) -> None:
    """Refuse a specimen of another gum, or in colours that no camera or scanner explains."""
    if tint_distance(features, domain)[0] > domain.number("reach"):
        raise Refusal(
            "its colours are not those of the gum that this bundle was calibrated on.",
            "Use that gum in white light, or a bundle for this gum.",
            code="another-gum",
        )
    if features["burnt_share"][0] > domain.number("most_burnt"):
        raise glare("Take the picture")
    if features["clipped_share"][0] > domain.number("most_clipped"):
        raise Refusal(
            "the picture is so bright that the wafer's pale parts have lost their colour.",
            "Take it again darker: lower the scanner's brightness, or tap the wafer on the screen.",
            code="another-brightness",
        )
    if features["dullness"][0] > domain.number("dullest"):
        raise Refusal(
            "its colours are much greyer than this gum's, so mixed gum would read as unmixed.",
            "Check the gum, and take the picture again with no filter and the usual saturation.",
            code="faded-colours",
        )
    strong = abs(end_tints(features)[0, 0]) > domain.number("strongest_pale")
    if strong and harshness(features)[0] > domain.number("harshest"):
        raise Refusal(
            "its colours are much stronger than this gum's are when it is mixed.",
            "Check the gum, and take the picture again with no filter and the usual gamma (2.2).",
            code="another-brightness",
        )
