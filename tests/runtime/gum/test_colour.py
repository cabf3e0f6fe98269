import math

import numpy as np
import pytest
from scipy import stats

from mepat.assays.gum.colour import CODES, NAMES, channels, colour_features, histogram_features


def features(*colours):
    return colour_features(np.array(colours, np.uint8).T, 100, NAMES)


def test_there_are_121_codes_and_the_papers_are_among_them():
    assert len(set(CODES)) == 121
    assert {"VhH", "EhH", "NhB", "V1H", "P2H", "CVOH", "Nhu", "VhGn"} <= set(CODES)


def test_channels_of_one_colour():
    found = channels(np.array([[200], [100], [50]], np.uint8), ["H", "S", "I", "Rn", "Bn"])
    # The textbook's form: θ = acos(½((R−G) + (R−B)) / √((R−G)² + (R−B)(G−B)))
    hue = math.acos(125 / math.sqrt(100**2 + 150 * 50)) / (2 * math.pi)
    expected = {"H": hue, "S": 1 - 150 / 350, "I": 350 / 765, "Rn": 4 / 7, "Bn": 1 / 7}
    assert {name: each[0] for name, each in found.items()} == pytest.approx(expected, rel=1e-5)


def test_luv_of_srgb_red():
    red = features((255, 0, 0))
    assert [red["MpL"], red["Mpu"], red["Mpv"]] == pytest.approx([53.24, 175.01, 37.76], abs=0.05)


def test_three_parts_red_and_one_green_on_paper():
    found = features(*[(255, 0, 0)] * 3, (0, 255, 0))
    expected = {
        "MpR": 191.25,
        "VpR": 255**2 * 3 / 16,
        "P1R": 99.5 * 2.56,
        "V1R": 0.75,
        "P2R": 0.5 * 2.56,
        "V2R": 0.25,
        "EhR": 0.625,
        "NhR": 0.811278,
        "VhR": 0.625 / 100 - 0.01**2,
        "CVOH": 1 - math.sqrt(7) / 4,  # |3 + e^(120°)| / 4
        "sqrtCVOH": math.sqrt(1 - math.sqrt(7) / 4),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-5)
    assert found["ShR"] == pytest.approx(stats.skew([0.75, 0.25] + [0] * 98))


def test_hue_across_zero_spreads_as_it_does_elsewhere():
    across, turned = features((200, 60, 50), (200, 50, 60)), features((50, 200, 60), (60, 200, 50))
    assert across["VpH"] == pytest.approx(turned["VpH"], rel=1e-3)
    assert across["CVOH"] == pytest.approx(turned["CVOH"], rel=1e-3)
    assert min(across["MpH"], 1 - across["MpH"]) < 1e-5


def test_the_slope_of_a_peak_is_no_second_peak_even_across_zero():
    values = np.repeat([0.005, 0.995, 0.505], [5, 4, 1]).astype(np.float32)
    found = histogram_features(values, 100, (0, 1), wraps=True)
    assert (found["P2"], found["V2"]) == pytest.approx((0.505, 0.1))


@pytest.mark.parametrize("seed", range(5))
def test_order_and_wafer_size_drop_out_and_all_is_finite(seed):
    rng = np.random.default_rng(seed)
    pixels = [*rng.integers(0, 256, (300, 3)), (0, 0, 0), (255, 255, 255)]
    once = features(*pixels)
    assert np.isfinite(list(once.values())).all()
    assert features(*rng.permutation(pixels * 3)) == pytest.approx(once, rel=1e-4, abs=1e-7)
