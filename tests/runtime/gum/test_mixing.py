"""The standard wafer and its features, against values worked out apart."""

import cv2
import numpy as np
import pytest
from scipy.ndimage import map_coordinates

import mepat
from mepat.assays.gum import mixing, standard
from mepat_calibrations.gum.simulate import Gum, specimen

SIZE = 101
Y, X = np.mgrid[:SIZE, :SIZE] - SIZE // 2
DEPTH = (45 - np.hypot(X, Y)).clip(0).astype(np.float32)


def wafer_of(green):
    """A round wafer with this green tint, which the red channel alone carries."""
    rgb = np.full((SIZE, SIZE, 3), 240, np.uint8)
    rgb[..., 0] = np.rint(241 * np.exp(-green / 2.2) - 1)
    return standard.Wafer(rgb, DEPTH)


def powered(rgb, power):
    return np.rint(255 * (rgb / 255) ** power).astype(np.uint8)


def test_samples_are_exactly_bilinear_on_every_opencv():
    rgb = np.random.default_rng(0).integers(0, 256, (40, 50, 3), np.uint8)
    cover, placing = np.full((40, 50), 255, np.uint8), np.array([[0.9, 0.2, -6.3], [0.2, 1.1, 4.1]])
    down, across = np.mgrid[:40, :60]
    x, y = ((np.rint(32 * a * across) + np.rint(32 * (b * down + c))) / 32 for a, b, c in placing)
    planes = [map_coordinates(p, [y, x], float, 1, "nearest") for p in cv2.split(rgb)]
    planes.append(map_coordinates(cover, [y, x], float, 1, "grid-constant"))
    expected = np.rint(np.dstack(planes).reshape(20, 2, 30, 2, 4).mean(axis=(1, 3)))
    found = standard._sampled(rgb, cover, placing, np.array([30, 20]))
    np.testing.assert_array_equal(found, expected)


def test_a_wave_gives_the_marbling_of_its_wavelength():
    amplitude, frequency = 0.5, 2 * np.pi / 9.3
    features = mixing.mixing_features([wafer_of(0.6 + amplitude * np.sin(frequency * X))])
    first, second = np.exp(-((frequency * np.array([0.8, 1.5])) ** 2) / 2)
    in_both_tints = np.hypot(1, 0.5)
    expected = amplitude * first * (1 - second) * 2 / np.pi * in_both_tints
    assert features["marbling_1"] == pytest.approx(expected, rel=0.04)
    assert features["skew"] == pytest.approx(0, abs=0.06)
    assert features["wrinkles"] < 0.01  # the dye explains all of the lightness


def test_grain_that_grows_with_the_dye_tells_how_pale_the_pale_end_is():
    wrinkles = 1 + 0.1 * np.sin(1.2 * Y)
    features = mixing.mixing_features([wafer_of((0.9 + 0.6 * np.tanh(X / 10)) * wrinkles)])
    assert features["low_grain_1"] / features["high_grain_1"] == pytest.approx(0.3 / 1.5, rel=0.15)


@pytest.mark.parametrize("power", [0.5, 1.8])
def test_a_power_scales_the_contrast_and_leaves_the_ratios(power):
    noise = cv2.GaussianBlur(np.random.default_rng(1).normal(size=X.shape), (0, 0), 1.5)
    wafer = wafer_of(0.5 * np.exp(2 * noise))
    before = mixing.mixing_features([wafer])
    after = mixing.mixing_features([standard.Wafer(powered(wafer.rgb, power), DEPTH)])
    assert after["contrast"] == pytest.approx(power * before["contrast"], rel=0.02)
    for name in (*mixing.RATIOS, *mixing.SHAPES):
        assert after[name] == pytest.approx(before[name], rel=0.03, abs=0.005), name


def test_each_side_keeps_its_own_features():
    one, other = (wafer_of(0.6 + size * np.sin(X / 2)) for size in (0.1, 0.4))
    other.rgb[:, : SIZE // 2, 1] = 255
    both, a, b = map(mixing.mixing_features, ([one, other], [one], [other]))
    assert (both["contrast_a"], both["contrast_b"]) == (a["contrast"], b["contrast"])
    assert both["contrast"] == pytest.approx((a["contrast"] + b["contrast"]) / 2)
    assert (a["clipped_share"], both["clipped_share"]) == pytest.approx((0, 0.5), abs=0.01)


@pytest.mark.parametrize("strokes", [7, 18])
def test_another_gamma_gives_the_same_result_and_clipping_none(gum_bundle, strokes):
    [scan] = specimen(strokes, Gum(dpi=150), np.random.default_rng(4))
    test = mepat.load(gum_bundle)
    plain, *others = test.run(*(powered(scan, p) for p in (1, 0.7, 1.4, 1.8)), strokes=20)
    for each in others:
        assert each.equivalent_strokes == pytest.approx(plain.equivalent_strokes, abs=0.6)
    [clipped] = test.run(cv2.multiply(scan, (1.2, 1, 1, 0)), strokes=20)
    assert (clipped.code, "so bright" in clipped.reason) == ("another-brightness", True)


def test_dullness_is_the_lightness_that_a_tint_costs():
    wafer = wafer_of(0.8 + 0.6 * np.sin(X / 3))
    marbling = np.hypot(*wafer.bands[2][1][:2]).mean()
    expected = 0.25 / np.hypot(1, 0.5) - mixing.BARE_RELIEF / marbling  # red's share of each plane
    assert mixing.mixing_features([wafer])["dullness"] == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("power", [1, 1.6, 2.2])
def test_white_gum_with_a_faint_tint_in_its_wrinkles_is_not_mixed(gum_bundle, power):
    [scan] = specimen(20, Gum(first=Gum().second, dpi=150), np.random.default_rng(4))
    noise = np.random.default_rng(0).normal(size=(90, 90))  # bumps of 0.5 mm
    wrinkles = cv2.resize(noise, scan.shape[:2], interpolation=cv2.INTER_CUBIC)[..., None]
    tinted = scan * np.exp(-(2.5 + wrinkles) * (0.008, 0.045, 0.036))
    [result] = mepat.load(gum_bundle).run(powered(tinted, power), strokes=20)
    assert result.stroke_class == 5
