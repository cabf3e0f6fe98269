import math

import cv2
import numpy as np
import pytest

from mepat.assays.gum.shape import shape_features
from mepat.assays.gum.specimens import Scan, Side
from mepat.assays.gum.texture import texture_features
from mepat.assays.gum.tint import tint_features


def side(rgb, mask=None):
    mask = np.ones(rgb.shape[:2], np.uint8) if mask is None else mask
    return Side(Scan(rgb, rgb.shape[1::-1], False), (slice(0, None),) * 2, mask, mask)


def with_lab(lab):
    made = side(np.zeros(lab.shape, np.uint8))
    vars(made)["lab"] = lab.astype(np.float32)
    return made


def ellipse(a, b, angle=0):
    return cv2.ellipse(np.zeros((300, 300), np.uint8), (150, 150), (a, b), angle, 0, 360, 1, -1)


@pytest.mark.parametrize(("level", "period"), [(1, 8), (2, 16), (3, 32)])
def test_a_wave_in_tint_passes_as_two_gaussians_say(level, period):
    lab = np.zeros((512, 512, 3))
    lab[..., 0], lab[..., 1] = 70, 10 * np.sin(2 * np.pi * np.arange(512) / period)
    found = texture_features([with_lab(lab)], 3)
    fine, coarse = (math.exp(-2 * (math.pi * 2**k / period) ** 2) for k in (level - 1, level))
    assert found[f"tint_rms_{level}"] == pytest.approx(10 * (fine - coarse) / 2**0.5, rel=0.03)
    assert found[f"light_rms_{level}"] < 0.01


def test_the_outline_adds_no_texture():
    mask = ellipse(100, 70)
    rgb = np.where(mask[..., None], np.uint8([200, 80, 90]), np.uint8(0))
    assert max(v for k, v in texture_features([side(rgb, mask)], 5).items() if "rms" in k) < 0.01


def test_tint_of_two_flat_colours():
    lab = np.tile([90.0, 0, 0], (400, 400, 1))
    lab[:, 300:] = 50, 40, 30
    found = tint_features([with_lab(lab)], 0.05)
    expected = {
        "light_mean": 80,
        "red_sd": 40 * math.sqrt(3) / 4,
        "chroma_50": 0,
        "chroma_90": 50,
        "deviation_50": 12.5,
        "deviation_98": 37.5,
        "pale_red": 0,
        "vivid_red": 40,
        "vivid_yellow": 30,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize("angle", [0, 20, 45])
def test_an_ellipse(angle):
    mask = ellipse(120, 80, angle)
    found = shape_features([side(np.zeros((300, 300, 3), np.uint8), mask)], 0.2)
    expected = {
        "area_mm2": math.pi * 24 * 16,
        "inner_radius_mm": 16,
        "elongation": 1.5,
        "squareness": math.pi / 4,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=0.025)
    assert found["irregularity"] < 0.002
    assert found["concavity"] < 0.015
