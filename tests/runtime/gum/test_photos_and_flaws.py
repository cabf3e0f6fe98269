"""What should not move a result, and what is not one whole, clean wafer."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

import mepat
from mepat.assays.gum import edges
from mepat.assays.gum.cie import to_levels, to_linear
from mepat.assays.gum.mixing import mixing_features
from mepat.assays.gum.standard import RADIUS, Wafer
from mepat.readers.images import read_unscaled_pages
from mepat_calibrations.gum.simulate import Gum, specimen

[SCAN] = specimen(15, Gum(dpi=250), np.random.default_rng(3))
MIDDLE, LID = len(SCAN) // 2, Gum().background
Y, X = np.mgrid[: len(SCAN), : len(SCAN), :1][:2].astype(np.float32) - MIDDLE
OUTLINE = (SCAN[..., 0] > 110).astype(np.uint8) * 255


@pytest.fixture(scope="module")
def run(gum_bundle):
    test = mepat.load(gum_bundle)
    return lambda picture, **options: test.run(picture, strokes=20, **options)


def lit(change, rgb=SCAN):
    return np.rint(255 * to_levels(change(to_linear(rgb)).clip(0, 1))).astype(np.uint8)


def on_a_table(scan=SCAN):
    """Tilted, on its dark card, on a brown table in a warm and dim light."""
    placing = np.array([[0.8, 0.3, 900], [-0.25, 0.85, 700], [4e-5, 0, 1]])
    frame = cv2.warpPerspective(scan, placing, (2400, 1800), borderValue=(150, 105, 70))
    gains = lit(
        lambda light: light * (0.7, 0.6, 0.52),
        np.arange(256, dtype=np.uint8).repeat(3).reshape(256, 1, 3),
    )
    return cv2.LUT(frame, gains)


@pytest.mark.parametrize(
    "changed",
    [
        lambda: cv2.resize(SCAN, None, fx=1.15, fy=1.15),
        lambda: cv2.resize(SCAN, None, fx=1.2, fy=0.83),
        lambda: lit(lambda light: light * (0.45, 0.5, 0.58)),
        lambda: lit(lambda light: light * (0.82 + 0.35 * X / len(SCAN))),
        on_a_table,
    ],
)
def test_press_and_light_cancel(run, changed):
    [before], [after] = run(SCAN), run(changed())
    assert after.equivalent_strokes == pytest.approx(before.equivalent_strokes, abs=0.6)
    assert after.doubts == []


def test_a_photo_says_so_and_is_measured_with_no_scale(run, tmp_path):
    exif = Image.Exif()
    exif[271], exif[272], exif[274] = "Apple", "iPhone 15", 6
    Image.fromarray(on_a_table()).save(
        tmp_path / "photo.jpg", exif=exif, dpi=(350, 350), quality=92
    )
    exif[271], exif[272], exif[274] = "EPSON", "Perfection V600", 1
    Image.fromarray(SCAN).save(tmp_path / "scan.jpg", exif=exif, quality=92)
    photo, scan = run(tmp_path)
    assert (photo.camera, scan.camera) == (True, False)
    assert photo.equivalent_strokes == pytest.approx(scan.equivalent_strokes, abs=0.7)
    [measured] = mepat.measure("gum", tmp_path / "photo.jpg", side_files=["masks"])
    assert (measured.camera, measured.hue_variance) == (True, photo.hue_variance)
    (tmp_path / "mask.png").write_bytes(measured.files["masks"]["photo.png"])
    [again] = run(tmp_path / "photo.jpg", mask=tmp_path / "mask.png")
    assert again.equivalent_strokes == pytest.approx(photo.equivalent_strokes, abs=0.3)


@pytest.mark.parametrize("outline", [None, OUTLINE])
def test_a_photo_with_other_primaries_gives_the_same_result(run, tmp_path, outline):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    exif = Image.Exif()
    exif[271] = "Apple"
    Image.fromarray(SCAN[..., ::-1]).save(tmp_path / "a.png", exif=exif, icc_profile=swapped)
    assert read_unscaled_pages(tmp_path / "a.png")[0].primaries == pytest.approx(
        np.eye(3)[::-1], abs=1e-3
    )
    [before], [after] = run(SCAN, mask=outline), run(tmp_path / "a.png", mask=outline)
    assert after.equivalent_strokes == pytest.approx(before.equivalent_strokes, abs=0.2)
    assert after.hue_variance == pytest.approx(before.hue_variance, rel=0.03)


def overlapping(by=50):
    page = np.full((len(SCAN), 2 * len(SCAN), 3), LID, np.uint8)
    shift = np.count_nonzero(OUTLINE[MIDDLE]) - by  # 10 pixels are 1 mm
    for left in (0, shift):
        page[:, left : left + len(SCAN)][OUTLINE > 0] = SCAN[OUTLINE > 0]
    return page


def written(colour):
    return cv2.putText(SCAN.copy(), "P7", (MIDDLE - 50, MIDDLE + 20), 0, 2.5, colour, 5)


def saturated(share):
    return cv2.transform(SCAN, share * np.eye(3) + (1 - share) * np.array([0.3, 0.59, 0.11]))


def on_white(grain=0):
    """A third of the wafer is unmixed and wrinkled, and has the colour of its card or cloth."""
    noise = np.random.default_rng(0).normal(size=(70, 70))
    relief = cv2.resize(noise, OUTLINE.shape, interpolation=cv2.INTER_CUBIC)[..., None]
    pale = 205 + relief * np.where(OUTLINE[..., None], 14, grain)
    dyed = (OUTLINE[..., None] > 0) & (X + 25 * np.sin(Y / 30) < 50)
    return np.where(dyed, SCAN, pale.clip(0, 255).astype(np.uint8))


FLAWED = [
    ("wafer-marked", lambda: written((20, 20, 25))),
    ("wafer-marked", lambda: written((30, 50, 150))),
    ("wafers-overlap", overlapping),
    (
        "not-gum",
        lambda: cv2.circle(np.full_like(SCAN, 25), (MIDDLE,) * 2, 150, (225, 140, 150), -1),
    ),
    ("wafers-overlap", lambda: overlapping(115)),
    ("wafer-marked", lambda: written((215, 130, 75))),
    ("faded-colours", lambda: saturated(0.4)),
    ("faded-colours", lambda: saturated(0.15)),
    ("wafer-cut-off", lambda: SCAN[:, : MIDDLE + 60]),
    ("wafer-cut-off", lambda: np.where(X < 60, SCAN, np.uint8(LID))),
    ("wafer-cut-off", lambda: np.where(X + Y / 2 < 60, SCAN, np.uint8(LID))),
    ("shadow", lambda: lit(lambda light: light * np.where(np.hypot(X - 250, Y) < 140, 0.3, 1))),
    ("faint-outline", lambda: on_white(grain=14)),
    ("shadow", lambda: lit(lambda light: light * np.where(X + Y / 3 > 60, 0.25, 1))),
    ("glare", lambda: lit(lambda light: light + 1.5 * np.exp(-(X * X + Y * Y) / 2000))),
    ("shadow", lambda: lit(lambda light: light * np.where(X + Y / 3 > 20, 0.5, 1))),
    ("blurred", lambda: cv2.GaussianBlur(SCAN, (0, 0), 7)),
    ("too-coarse", lambda: cv2.resize(SCAN, (120, 120), interpolation=cv2.INTER_AREA)),
]


@pytest.mark.parametrize(("code", "picture"), FLAWED)
def test_a_flaw_is_refused_with_its_cause(run, code, picture):
    assert {each.code for each in run(picture())} == {code}


@pytest.mark.parametrize("ink", [(20, 20, 60), (190, 30, 40)])
def test_coloured_ink_does_not_explain_its_own_darkness(ink):
    gum = Gum((40, 170, 205), (225, 230, 230), dpi=250)
    [scan] = specimen(20, gum, np.random.default_rng(3))
    assert mepat.measure("gum", scan)[0].code is None
    cv2.putText(scan, "P7", (MIDDLE - 35, MIDDLE + 20), 0, 1.8, ink, 5)
    assert mepat.measure("gum", scan)[0].code == "wafer-marked"


def test_necks_have_the_values_worked_out_by_hand():
    y, x = np.abs(np.mgrid[-110:111, -160:161])
    oval = edges.Edge((np.hypot(x / 1.5, y) <= 100).astype(np.uint8))
    assert oval.neck() == pytest.approx((2 / np.sqrt(np.pi / 2), 0), rel=0.01)  # as a disc's
    # A square with two notches of 90°. They take 2 · 50², and some of its second moments.
    notched = edges.Edge(((x <= 100) & (y <= 100) & (y <= 50 + x)).astype(np.uint8))
    across, down = (
        200**4 / 12 - 2 * 50**4 / 6,
        200**4 / 12 - 2 * 2500 * ((250 / 3) ** 2 + 50**2 / 18),
    )
    neck, notches = notched.neck()
    assert neck == pytest.approx(100 * (across / down) ** 0.25 / np.sqrt(17_500), rel=0.04)
    assert notches == pytest.approx(np.pi / 2, rel=0.1)


def test_a_straight_edge_has_the_length_of_its_chord():
    y, x = np.mgrid[-55:56, -55:56]
    cover = np.minimum(48 - np.hypot(x, y), 24 - 0.8 * x - 0.6 * y).clip(-0.5, 0.5) + 0.5
    rgb = cv2.merge([np.uint8(200 * cover)] * 3)
    radius = np.sqrt(cover.sum() / np.pi)
    length = edges.Edge(np.uint8(cover > 0.5)).straight_length(rgb)
    assert length == pytest.approx(48 * np.sqrt(3) / radius, rel=0.04)


def test_white_gum_on_a_white_card_is_told_by_its_grain():
    [result] = mepat.measure("gum", on_white(), side_files=["masks"])
    found = np.asarray(Image.open(io.BytesIO(*result.files["masks"].values()))) > 0
    assert (found & (OUTLINE > 0)).sum() / (found | (OUTLINE > 0)).sum() > 0.95


@pytest.mark.parametrize(
    ("gum", "gamma"),
    [
        (Gum((60, 110, 200), (235, 130, 170), (240,) * 3, area_mm2=400, dpi=150), 1),  # ripples
        (Gum(dpi=150), 0.6),  # as smooth as a card
    ],
)
def test_a_jpeg_of_a_poor_chewer_is_outlined_whole(gum, gamma, tmp_path):
    [scan] = specimen(3, gum, np.random.default_rng(0))
    wafer = np.abs(scan - np.array(gum.background)).max(axis=2) > 60
    curved = 255 * (cv2.GaussianBlur(scan, (0, 0), 0.6) / 255) ** gamma * 0.85 ** (gamma < 1)
    Image.fromarray(curved.round().astype(np.uint8)).save(tmp_path / "a.jpg", quality=92)
    [result] = mepat.measure("gum", tmp_path / "a.jpg", side_files=["masks"])
    found = np.asarray(Image.open(io.BytesIO(*result.files["masks"].values()))) > 0
    assert (found & wafer).sum() / (found | wafer).sum() > 0.95


def test_a_wafer_that_is_a_little_covered_is_doubted(run):
    covered = np.where(
        np.flatnonzero(OUTLINE.any(axis=0))[-1] - MIDDLE - 25 > X, SCAN, np.uint8(LID)
    )
    assert run(covered)[0].doubts == ["may be cut or covered"]


def test_two_wafers_that_mostly_overlap_are_doubted(run):
    assert run(overlapping(140))[0].doubts == ["may be two wafers"]


@pytest.mark.parametrize(("turn", "code"), [(0, None), (1.2, "wafers-overlap")])
def test_two_lobes_are_two_wafers_if_their_wrinkles_cross(run, turn, code):
    page = overlapping(140)
    y, x = np.indices(page.shape[:2])
    turns = turn * (x > np.nonzero(page[..., 0] > 110)[1].mean())
    across = x * np.sin(turns) + y * np.cos(turns)
    wrinkled = page * (0.96 + 0.04 * np.sin(across / 2.5))[..., None]
    assert [each.code for each in run(wrinkled.astype(np.uint8))] == [code]


def test_crossing_is_the_sine_of_the_angle_between_plain_wrinkles():
    y, x = np.mgrid[-110:111, -180:181]
    lobes = edges.Edge((np.hypot(abs(x) - 70, y) <= 100).astype(np.uint8))
    waves = 128 + 100 * np.sin(np.where(x < 0, y, y * np.cos(0.5) + x * np.sin(0.5)) / 2)
    assert lobes.crossing(cv2.merge([np.uint8(waves)] * 3)) == pytest.approx(np.sin(0.5), abs=0.03)


@pytest.mark.parametrize(("inside", "code"), [(5, None), (45, "outline-inside-gum")])
def test_an_outline_well_inside_the_gum_is_refused_as_that(run, inside, code):
    mask = np.uint8(cv2.distanceTransform(OUTLINE, cv2.DIST_L2, 3) > inside) * 255
    assert run(SCAN, mask=mask)[0].code == code
    assert run(cv2.GaussianBlur(SCAN, (0, 0), 7), mask=mask)[0].code == (code or "blurred")


@pytest.mark.parametrize(
    ("gains", "codes"), [((0.6, 0.75, 0.35), [None]), (1, [None, "wafer-cut-off"])]
)
def test_wood_at_the_frame_is_no_specimen_and_cut_off_gum_is_one(run, gains, codes):
    beside = np.where(OUTLINE[..., None], SCAN * np.array(gains), SCAN)[:, : MIDDLE + 60]
    assert [each.code for each in run(np.hstack([SCAN, np.uint8(beside)]))] == codes


@pytest.mark.parametrize("ground", [LID, (250, 250, 250)])
def test_a_brush_stroke_on_the_background_is_refused(run, ground):
    scan = np.where(OUTLINE[..., None], SCAN, np.uint8(ground))
    edge = int(np.flatnonzero(OUTLINE[MIDDLE])[-1]) + 8
    stroke = cv2.line(OUTLINE.copy(), (edge, MIDDLE - 40), (edge, MIDDLE + 40), 255, 30)
    assert run(scan, mask=OUTLINE)[0].status == "ok"
    assert run(scan, mask=stroke)[0].code == "outline-on-background"
    blank = cv2.circle(np.zeros_like(OUTLINE), (60, 60), 50, 255, -1)
    assert run(scan, mask=blank)[0].code == "outline-on-background"


def test_a_torn_off_piece_joins_its_wafer(run):
    cut = MIDDLE + 90
    scan, mask = (
        np.hstack([each[:, :cut], np.full_like(each[:, :100], ground), each[:, cut:]])
        for each, ground in ((SCAN, LID), (OUTLINE, 0))
    )
    [whole], [joined] = run(SCAN), run(scan, mask=mask)
    assert "in pieces" in joined.doubts
    assert joined.equivalent_strokes == pytest.approx(whole.equivalent_strokes, abs=1)


def test_an_oval_of_two_halves_gives_the_values_worked_out_by_hand():
    rgb = np.full((200, 400, 3), 255, np.uint8)
    rgb[:, 200:, 0] = 188  # half the light
    outline = cv2.ellipse(np.zeros((200, 400), np.uint8), (200, 100), (180, 70), 0, 0, 360, 1, -1)
    wafer = Wafer.of(rgb, np.s_[0:200, 0:400], outline)
    assert wafer.depth.max() == pytest.approx(RADIUS, abs=1.5)
    features = mixing_features([wafer])
    step = np.log((1 / 0.7515 + 0.05) / (0.503 / 0.7515 + 0.05))
    assert features["vivid_green"] - features["pale_green"] == pytest.approx(step, abs=0.005)
    assert features["tint_spread"] == pytest.approx(np.hypot(step, step / 2) / 2, rel=0.05)


@pytest.mark.parametrize(("code", "picture"), FLAWED[:4])
def test_a_flaw_with_no_bundle_is_doubted_and_meets_no_cut_off(code, picture):
    assert all(each.doubts for each in mepat.measure("gum", picture(), dpi=250))
    assert {each.code for each in mepat.measure("gum", picture(), dpi=250, cut_off=0.002)} == {code}
