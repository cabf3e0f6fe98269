"""Whether a specimen is the gum that a bundle was calibrated on."""

import numpy as np

from mepat.assays.gum.same_colours import check_same_colours, distance_from_segment
from mepat.assays.gum.tint import ENDS
from mepat.assays.gum.vocabulary import SAME_COLOURS
from mepat.core.pipeline import Columns
from mepat_protocol.bundle import Step
from mepat_protocol.errors import Refusal

BURNT_OUT = 99.0  # L*


def end_colours(features: Columns) -> np.ndarray:
    """Each specimen's pale and vivid colour as a* + i·b*, in two rows."""
    _, pale_red, pale_yellow, _, vivid_red, vivid_yellow = (features[name] for name in ENDS)
    return np.array([pale_red + 1j * pale_yellow, vivid_red + 1j * vivid_yellow])


def distance_from_line(features: Columns, domain: Step) -> np.ndarray:
    """How far each specimen's colours lie from the mixing line. Strong colours get more room."""
    ends = np.array(domain.numbers("red")) + 1j * np.array(domain.numbers("yellow"))
    return distance_from_segment(end_colours(features), ends, domain.number("widening"))


def end_lights(features: Columns) -> np.ndarray:
    """L* of each specimen's pale and vivid colour, in two rows."""
    return np.array([features[name] for name in ENDS[::3]])


def excess_lightness(features: Columns, domain: Step) -> np.ndarray:
    """By how much both of a specimen's colours are lighter than this gum is at their tints.

    Negative for darker. Unmixed colours lie far from the usual tint, and get more room.
    """
    light, red, yellow = domain.numbers("usual")
    away = end_colours(features) - complex(red, yellow)
    along_red, along_yellow = domain.numbers("light_slopes")
    excess = end_lights(features) - (light + along_red * away.real + along_yellow * away.imag)
    room = domain.number("widening") * np.abs(away)
    lighter = excess - room
    lighter[0, end_lights(features)[0] > BURNT_OUT] = np.inf  # it could be no lighter
    return np.maximum(lighter.min(axis=0), 0) + np.minimum((excess + room).max(axis=0), 0)


def check_same_gum(features: Columns, domain: Step) -> None:
    """Refuse a specimen whose colours, lightness or area lie outside the bundle's domain."""
    if domain.name == SAME_COLOURS.name:
        check_same_colours(features, domain)
    else:
        _check_lab(features, domain)


def _check_lab(features: Columns, domain: Step) -> None:
    if distance_from_line(features, domain)[0] > domain.number("reach"):
        raise Refusal(
            "its colours are not those of the gum that this bundle was calibrated on.",
            "Use that gum and a like scanner, or a bundle for this gum.",
            code="another-gum",
        )
    if abs(excess := excess_lightness(features, domain)[0]) > domain.number("light_reach"):
        raise Refusal(
            f"it is much {'lighter' if excess > 0 else 'darker'} than the scans that this bundle "
            "was calibrated on, which would falsify the result.",
            "Check the gum and the scanner's brightness, or have the bundle adapted to this "
            "scanner.",
            code="another-brightness",
        )
    span = domain.numbers("area_mm2")
    if span and not span[0] <= (area := features["area_mm2"][0]) <= span[1]:
        raise Refusal(
            f"the wafer covers {area:.0f} mm², and this bundle judges {span[0]:.0f} to "
            f"{span[1]:.0f} mm².",
            "Check the scan's dpi, the amount of gum and the pressing.",
            code="wafer-size",
        )
