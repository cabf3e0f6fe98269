"""The variance of hue, which needs no bundle, and where it lies against a user's own cut-off."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat.assays.gum import regions
from mepat.core.results import Values
from mepat_protocol.errors import WrongCall

CUT_OFFS = {"cut_off": "hue_variance", "root_cut_off": "root_hue_variance"}  # what each is on


def hue_values(rgb: NDArray[np.uint8]) -> Values:
    """The circular variance of hue, 1 − R, and its root, of pixels given as 3 × count.

    These are the features CVOH and sqrtCVOH, from the hues' unit vectors with no angle taken.
    """
    red, green, blue = rgb.astype(np.float32)
    x, y = 2 * red - green - blue, np.float32(3**0.5) * (green - blue)
    x += (red == green) & (green == blue)  # grey has the hue 0
    length = regions.length(x, y)
    variance = max(
        1 - math.hypot((x / length).mean(dtype=float), (y / length).mean(dtype=float)), 0
    )
    return {"hue_variance": round(variance, 6), "root_hue_variance": round(math.sqrt(variance), 4)}


def against_cut_off(values: Values, options: Mapping[str, Any]) -> Values:
    """The cut-off in `options`, if any, and `above_cut_off`: whether the gum is less mixed."""
    given = {name: options[name] for name in CUT_OFFS if options.get(name) is not None}
    if len(given) > 1:
        raise WrongCall("There are two cut-offs.", "Give {cut_off} or {root_cut_off}.")
    above = any(values[CUT_OFFS[name]] > limit for name, limit in given.items())
    return given and given | {"above_cut_off": above}
