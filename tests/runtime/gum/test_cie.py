import cv2
import numpy as np
import pytest

from mepat.assays.gum.cie import to_lab, to_luv


@pytest.mark.parametrize(
    ("rgb", "lab", "uv"),
    [
        ((255, 255, 255), (100, 0, 0), (0, 0)),
        ((0, 0, 0), (0, 0, 0), (0, 0)),
        ((10, 10, 10), (2.74, 0, 0), (0, 0)),  # 903.3 × 10 / 255 / 12.92
        ((255, 0, 0), (53.24, 80.09, 67.20), (175.02, 37.76)),
        ((0, 0, 255), (32.30, 79.19, -107.86), (-9.40, -130.34)),
    ],
)
def test_textbook_colours(rgb, lab, uv):
    pixel = np.array(rgb, np.uint8)
    assert to_lab(pixel[None, None]).ravel() == pytest.approx(lab, abs=0.05)
    assert np.ravel(to_luv(pixel[:, None])) == pytest.approx((lab[0], *uv), abs=0.05)


def test_opencv_agrees_as_far_as_its_table_goes():
    rgb = np.random.default_rng(0).integers(0, 256, (50, 40, 3), np.uint8)
    shares = rgb / np.float32(255)
    assert to_lab(rgb) == pytest.approx(cv2.cvtColor(shares, cv2.COLOR_RGB2Lab), abs=0.5)
    luv = np.dstack(to_luv(np.moveaxis(rgb, -1, 0)))
    assert luv == pytest.approx(cv2.cvtColor(shares, cv2.COLOR_RGB2Luv), abs=0.1)
