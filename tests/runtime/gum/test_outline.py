import io

import cv2
import numpy as np
import pytest
from PIL import Image

import mepat
from mepat_calibrations.gum import simulate as generator
from mepat_calibrations.gum.simulate import Gum

GREY = Gum(background=(205, 202, 207), second=(215, 212, 200), dpi=150)
GUMS = [
    Gum(dpi=150),
    GREY,
    Gum((40, 150, 190), (235, 238, 235), (25, 25, 25), dpi=150),
    Gum((60, 110, 200), (235, 130, 170), (250, 250, 250), dpi=150),
    Gum((60, 160, 80), (240, 220, 70), (30, 60, 140), dpi=150),
    Gum((90, 50, 30), (200, 60, 70), (120, 190, 130), dpi=150),
]


def made(gum, strokes=3, seed=0):
    rng = np.random.default_rng(seed)
    cover = generator.pressed_outline(strokes, gum, rng)
    return generator.scan(generator.mixture(strokes, rng), cover, gum, rng), cover > 0.5


def widened(pixels, truth, margin=120):
    around = ((margin, margin), (margin, margin))
    return np.pad(pixels, (*around, (0, 0)), mode="edge"), np.pad(truth, around)


@pytest.fixture(params=["default", "scaled"])
def outline(tmp_path, request):
    def find(pixels, **options):
        options = {"outline": request.param} | options
        Image.fromarray(pixels).save(tmp_path / "s.png", dpi=(150, 150))
        results = mepat.measure("gum", tmp_path / "s.png", side_files=["masks"], **options)
        assert results[0].reason is None
        return np.asarray(Image.open(io.BytesIO(results[0].files["masks"]["s.png"]))) > 0, results

    return find


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


@pytest.mark.parametrize("strokes", [0, 4, 20])
@pytest.mark.parametrize("gum", GUMS)
def test_any_colours_on_any_plain_background(outline, gum, strokes):
    pixels, truth = made(gum, strokes, seed=strokes)
    assert overlap(outline(pixels)[0], truth) > 0.95


def test_the_papers_outline_finds_a_wafer_in_the_middle(outline):
    pixels, truth = made(GUMS[2])
    assert overlap(outline(pixels, outline="paper")[0], truth) > 0.93


@pytest.mark.parametrize("gum", GUMS[:3])
def test_labels_rulers_and_glare_stay_outside(outline, gum):
    pixels, truth = widened(*made(gum, 8))
    right = np.flatnonzero(truth[truth.shape[0] // 2]).max()
    pixels[230:310, right + 1 : right + 100] = 232, 226, 110  # a note that touches the wafer
    pixels[10:110, 10:160] = 120, 200, 235  # a larger one apart
    cv2.putText(pixels, "12/20", (20, 70), cv2.FONT_HERSHEY_SIMPLEX, 1, (20, 60, 60), 3)
    pixels[-80:-15, 20:-20] = 250, 245, 200  # a ruler
    cv2.line(pixels, (60, 150), (150, 430), (250, 250, 250), 6)  # glare
    found, results = outline(pixels)
    assert len(results) == 1
    assert overlap(found, truth) > 0.94


@pytest.mark.parametrize(
    ("outline", "gum"),
    [("scaled", GUMS[0]), ("scaled", GREY), ("default", GUMS[0])],
    indirect=["outline"],
)
def test_a_tear_and_a_hole_are_left_out_of_one_wafer(outline, gum):
    pixels, truth = made(gum, 10)
    gone = np.zeros(truth.shape, np.uint8)
    cv2.line(gone, (120, 0), (135, 300), 1, 12)
    cv2.circle(gone, (185, 150), 16, 1, -1)
    pixels[gone > 0] = gum.background
    found, [result] = outline(pixels)
    left = truth & (gone == 0)
    assert overlap(found, left) > 0.9
    inner = cv2.erode(left.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
    assert result.features["MpI"] == pytest.approx(pixels[inner].mean() / 255, abs=0.005)
    assert result.doubts == ["in pieces", "has a hole"]


def test_wafers_on_a_page_are_numbered_in_reading_order(outline):
    strokes = [[0, 3, 6], [10, 15, 25]]
    tiles = [[made(GUMS[0], n, seed=n)[0] for n in row] for row in strokes]
    alone = [outline(tile)[1][0].features["VpG"] for row in tiles for tile in row]
    tiles[0][1] = np.roll(tiles[0][1], -20, axis=0)  # higher than its left neighbour
    results = outline(np.vstack([np.hstack(row) for row in tiles]))[1]
    assert [each.specimen for each in results] == [1, 2, 3, 4, 5, 6]
    assert [each.features["VpG"] for each in results] == pytest.approx(alone, rel=0.05)


def test_two_wafers_that_touch_are_two(outline):
    pixels = np.full((300, 500, 3), 30, np.uint8)
    for x in (150, 345):
        cv2.circle(pixels, (x, 150), 100, (220, 130, 140), -1)
    assert len(outline(pixels)[1]) == 2


@pytest.mark.parametrize(("gum", "canvas"), [(GUMS[2], "white"), (GREY, "black")])
def test_a_scan_turned_on_a_canvas_of_another_colour(outline, gum, canvas):
    pixels, truth = made(gum)
    turned = Image.fromarray(pixels).rotate(30, expand=True, fillcolor=canvas)
    expected = np.asarray(Image.fromarray(truth).rotate(30, expand=True))
    assert overlap(outline(np.asarray(turned))[0], expected) > 0.95


@pytest.mark.parametrize("gum", ["gum-blue", "gum-red"])
def test_real_outlines(data, gum):
    overlaps = []
    for mask in sorted((data / gum / "masks").iterdir()):
        [scan] = (data / gum / "scans").glob(f"{mask.stem}.*")
        [result] = mepat.measure("gum", scan, side_files=["masks"], outline="scaled")
        with Image.open(io.BytesIO(result.files["masks"][mask.name])) as a, Image.open(mask) as b:
            overlaps.append(overlap(np.asarray(a) > 0, np.asarray(b.convert("L")) > 127))
    assert np.mean(overlaps) >= 0.96
    assert min(overlaps) >= 0.9


def test_a_round_white_sticker_beside_the_wafer_is_no_specimen(outline):
    pixels, truth = widened(*made(GUMS[0]), margin=160)
    cv2.circle(pixels, (100, 100), 70, (245, 245, 242), -1, cv2.LINE_AA)
    cv2.putText(pixels, "A14", (65, 110), cv2.FONT_HERSHEY_SIMPLEX, 1, (30, 30, 30), 2)
    found, results = outline(pixels)
    assert len(results) == 1
    assert overlap(found, truth) > 0.94
