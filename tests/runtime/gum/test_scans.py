"""Scans as users have them, through the Python API."""

import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin

import mepat
from mepat.assays.gum.cie import to_linear
from mepat_calibrations.gum.simulate import Gum

FILES = Path(__file__).parent / "files"  # generated.heic is the clean scan, saved by libheif
SMALL = Gum(area_mm2=300, dpi=150)  # as the released bundle has it
DPI = {"dpi": (150, 150)}


@pytest.fixture(scope="module")
def test(gum_bundle):
    return mepat.load(gum_bundle)


@pytest.fixture(scope="module")
def released():
    """A bundle of format 1.0, whose features are in millimetres."""
    return mepat.load(Path(__file__).parents[3] / "spec/conformance/valid/gum-default.mepat.xml")


@pytest.fixture
def clean(wafer):
    with Image.open(wafer("clean.png")) as image:
        return image.copy()


def swapped_profile():
    """sRGB with its red and blue primaries exchanged."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return data.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


def sixteen_bits(image, path):
    options = [cv2.IMWRITE_TIFF_RESUNIT, 2, cv2.IMWRITE_TIFF_XDPI, 150, cv2.IMWRITE_TIFF_YDPI, 150]
    cv2.imwrite(str(path), np.asarray(image)[..., ::-1].astype(np.uint16) * 257, options)


def exif_turned(image, path):
    exif = Image.Exif()
    exif[274] = 6
    image.rotate(90, expand=True).save(path, exif=exif, **DPI)


def resaved(across, down):
    def save(image, path):
        size = round(image.width * across / 150), round(image.height * down / 150)
        image.resize(size, Image.Resampling.LANCZOS).save(path, dpi=(across, down), quality=95)

    return save


def linear_light(image, path):
    """A PNG whose gAMA chunk says that its samples are proportional to light."""
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", 100_000))
    Image.fromarray(np.rint(255 * to_linear(np.asarray(image))).astype(np.uint8)).save(
        path, pnginfo=chunks
    )


FORMS = {
    "gamma.png": (linear_light, 0.2),
    "scanner.pdf": (lambda i, p: i.save(p, resolution=150, quality=95), 0.3),
    "phone.heic": (lambda _, p: p.write_bytes((FILES / "generated.heic").read_bytes()), 0.6),
    "lzw.tif": (lambda i, p: i.save(p, compression="tiff_lzw", **DPI), 0),
    "16-bit.tif": (sixteen_bits, 0),
    "alpha.tif": (lambda i, p: i.convert("RGBA").save(p, **DPI), 0),
    "plain.bmp": (lambda i, p: i.save(p, **DPI), 0),
    "Müller 歯.png": (lambda i, p: i.save(p, **DPI), 0),
    "exif.png": (exif_turned, 0),
    "exif.tif": (exif_turned, 0),
    "profile.png": (
        lambda i, p: Image.merge("RGB", i.split()[::-1]).save(
            p, icc_profile=swapped_profile(), **DPI
        ),
        0.1,
    ),
    "mirrored.png": (lambda i, p: i.transpose(Image.Transpose.TRANSPOSE).save(p, **DPI), 0.3),
    "turned.png": (
        lambda i, p: i.rotate(40, Image.Resampling.BICUBIC, fillcolor=(28, 30, 32)).save(p, **DPI),
        0.6,
    ),
    "600.jpg": (resaved(600, 600), 0.6),
    "1200.jpg": (resaved(1200, 1200), 0.6),
    "300 by 600.png": (resaved(300, 600), 0.6),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_clean_result(test, clean, tmp_path, name):
    save, tolerance = FORMS[name]
    save(clean, tmp_path / name)
    plain, other = test.run(tmp_path / "clean.png", tmp_path / name, strokes=20)
    assert plain.equivalent_strokes == pytest.approx(10, abs=3)
    assert other.equivalent_strokes == pytest.approx(plain.equivalent_strokes, abs=tolerance)


@pytest.mark.parametrize("stated", [{}, {"dpi": (72, 72)}, {"dpi": (96, 96)}])
def test_the_scale_is_never_guessed(released, wafer, tmp_path, stated):
    test = released
    with Image.open(wafer("clean.png", gum=SMALL)) as saved:
        clean = saved.copy()
    path, study = tmp_path / "unscaled.png", tmp_path / "study.toml"
    clean.save(path, **stated)
    study.write_text("[inputs]\ndpi = 150\n")
    [refused] = test.run(path, strokes=20)
    assert "--dpi" in refused.reason
    assert (refused.code, refused.setting) == ("no-scale", "dpi")
    expected = test.run(tmp_path / "clean.png", strokes=20)[0].values
    assert test.run(path, strokes=20, dpi=150)[0].values == expected
    assert test.run(path, strokes=20, study=study)[0].values == expected
    assert mepat.measure("gum", path)[0].status == "ok"  # the paper's features need none


def test_a_released_bundle_refuses_a_scale_that_is_wrong(released, wafer, tmp_path):
    with Image.open(wafer(gum=SMALL)) as saved:
        clean = saved.copy()
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x829D] = 1.8  # an f-number, which no scanner states
    clean.save(tmp_path / "photo.jpg", exif=exif, **DPI)
    [photo] = released.run(tmp_path / "photo.jpg", strokes=20)
    assert (photo.code, "it is a photo" in photo.reason) == ("no-scale", True)
    for stated, given, code in [
        (150, 150, None),
        (150, 200, "scale-conflict"),
        (100, None, "too-coarse"),
        (400, None, "no-wafer"),
    ]:
        clean.save(tmp_path / "tagged.png", dpi=(stated, stated))
        assert released.run(tmp_path / "tagged.png", strokes=20, dpi=given)[0].code == code
    assert "resized" in released.run(clean.resize((400, 400)), strokes=20)[0].reason


def test_no_dpi_and_any_dpi_give_the_same_result(test, clean, tmp_path):
    [expected] = test.run(tmp_path / "clean.png", strokes=20)
    for stated, given in [({}, None), ({"dpi": (72, 72)}, 300), ({"dpi": (1200, 600)}, 400)]:
        clean.save(tmp_path / "scan.png", **stated)
        assert test.run(tmp_path / "scan.png", strokes=20, dpi=given)[0].values == expected.values


def encoded(image, kind="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **DPI | options)
    return buffer.getvalue()


def claiming(image, width, height):
    data = encoded(image, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


BAD = {
    "cut.jpg": (lambda i: encoded(i)[:4000], "cut off"),
    "cut.png": (lambda i: encoded(i, "PNG")[:40_000], "cut off"),
    "grey.jpg": (lambda i: encoded(i.convert("L")), "greyscale"),
    "grey as colour.png": (lambda i: encoded(i.convert("L").convert("RGB"), "PNG"), "greyscale"),
    "empty page.jpg": (lambda i: encoded(Image.new("RGB", i.size, "white")), "no wafer"),
    "half.png": (lambda i: encoded(i.crop((0, 0, 150, i.height)), "PNG"), "cut off by the edge"),
    "scan.pdf": (lambda i: b"%PDF-1.4\n" + bytes(99), "PDF"),
    "photo.heic": (lambda i: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
    "nothing.jpg": (lambda i: b"", "empty"),
    "vast.png": (lambda i: claiming(i, 13_000, 13_000), "limit"),
    "vaster.png": (lambda i: claiming(i, 90_000, 90_000), "limit"),
    "coarse.png": (lambda i: encoded(i.reduce(3), "PNG"), "pixels across"),
    "two sides.tif": (lambda i: encoded(i, "TIFF", save_all=True, append_images=[i]), "takes 1"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_scan_is_refused_by_name_and_the_batch_goes_on(test, clean, tmp_path, name):
    make, cause = BAD[name]
    (tmp_path / name).write_bytes(make(clean))
    bad, good = test.run(tmp_path / name, tmp_path / "clean.png", strokes=20)
    assert name in bad.reason
    assert bad.code not in (None, "refused", "internal-fault")
    assert cause in bad.reason.partition(name)[2]
    assert (bad.status, bad.efficiency, good.status) == ("refused", None, "ok")
    assert bad.as_dict().keys() == good.as_dict().keys()


@pytest.mark.parametrize("strokes", [0, 20])
@pytest.mark.parametrize("dye", [(40, 150, 190), (70, 170, 80), (235, 215, 50)])
def test_another_gum_is_refused(test, wafer, dye, strokes):
    [result] = test.run(wafer(strokes=strokes, gum=Gum(first=dye, dpi=150)), strokes=20)
    assert "not those of the gum" in result.reason


@pytest.mark.parametrize("strokes", [0, 1])
def test_very_poor_chewing_gets_the_lowest_class(test, wafer, strokes):
    results = test.run(*(wafer(f"{n}.png", strokes, seed=n) for n in range(6)), strokes=20)
    assert [each.stroke_class for each in results] == [5] * 6


@pytest.mark.parametrize("colour", [Gum().first, Gum().second])
def test_a_side_of_one_pure_colour_is_not_well_mixed(test, wafer, colour):
    [result] = test.run(wafer(strokes=20, gum=Gum(colour, colour, dpi=150)), strokes=20)
    assert result.stroke_class == 5


def test_a_corrected_mask_replaces_the_outline_and_is_declared(test, clean, tmp_path):
    scan, masks = tmp_path / "clean.png", tmp_path / "masks"
    [automatic] = test.run(scan, strokes=20, side_files=["masks"])
    masks.mkdir()
    (masks / "clean.png").write_bytes(automatic.files["masks"]["clean.png"])
    [same] = test.run(scan, strokes=20, mask=masks)
    assert (automatic.corrected, same.corrected) == (False, True)
    assert same.equivalent_strokes == pytest.approx(automatic.equivalent_strokes, abs=0.15)

    spot = cv2.circle(np.zeros(clean.size, np.uint8), (146, 146), 30, 255, -1)
    Image.fromarray(spot).save(masks / "clean.png")
    [measured] = mepat.measure("gum", scan, mask=masks / "clean.png")
    assert measured.features["MpG"] == pytest.approx(np.asarray(clean)[spot > 0, 1].mean(), abs=3)

    Image.fromarray(spot[:100]).save(masks / "clean.png")
    assert "292 × 100" in test.run(scan, strokes=20, mask=masks)[0].reason


@pytest.mark.parametrize("given_as", [np.asarray, Image.Image.copy])
def test_a_scan_and_a_mask_in_memory_give_their_files_results(test, clean, tmp_path, given_as):
    scan, mask = tmp_path / "clean.png", tmp_path / "mask.png"
    [expected] = test.run(scan, strokes=20)
    [found] = test.run(given_as(clean), strokes=20, dpi=150, side_files=["masks"])
    assert found.values == expected.values
    mask.write_bytes(found.files["masks"]["input1.png"])
    with Image.open(mask) as opened:
        drawn = given_as(opened)
    [corrected] = test.run(given_as(clean), strokes=20, dpi=150, mask=drawn)
    assert corrected.corrected
    assert corrected.values == test.run(scan, strokes=20, mask=mask)[0].values
    both = test.run(given_as(clean), scan, strokes=20, dpi=150, mask=drawn)
    assert [each.code for each in both] == ["shared-mask"] * 2


def test_a_folder_skips_clutter_and_a_name_that_contradicts_the_strokes(test, wafer, tmp_path):
    for name in ("10_20chews.png", "2_20chews.png", "3_5chews.png"):
        wafer(f"day/{name}")
    for name in ("Thumbs.db", ".DS_Store", "._2_20chews.png", "notes.txt", "2.overlay.jpg"):
        (tmp_path / "day" / name).write_bytes(b"clutter")
    results = test.run(tmp_path / "day", strokes=20)
    assert [(r.inputs[0].rpartition("day")[2][1:], r.status) for r in results] == [
        ("2_20chews.png", "ok"),
        ("3_5chews.png", "refused"),
        ("10_20chews.png", "ok"),
    ]
    with pytest.raises(mepat.WrongCall, match="`strokes=`"):
        test.run(tmp_path / "day")


def test_features_repeat_to_the_last_digit_wherever_arrays_lie_in_memory(test, wafer):
    scans, ballast, seen = [wafer(f"{n}.png", n, seed=n) for n in range(4)], [], set()
    for size in (1, 30_001, 70_003, 120_007):
        ballast.append(np.ones(size, np.uint8))
        results = test.run(*scans, strokes=20, features=True) + mepat.measure("gum", *scans)
        seen.add(repr([result.features for result in results]))
    assert len(seen) == 1


@pytest.mark.parametrize("gain", [0.75, 0.95, 1.05])
def test_a_dark_scanner_does_not_make_a_healthy_person_impaired(test, released, wafer, gain):
    path = wafer(strokes=20, gum=SMALL)
    [before] = test.run(path, strokes=20)
    with Image.open(path) as scan:
        scan.point(lambda level: gain * level).save(path, dpi=(150, 150))
    assert test.run(path, strokes=20)[0].efficiency == pytest.approx(before.efficiency, abs=0.03)
    [result] = released.run(path, strokes=20)
    assert "much darker" in result.reason if gain < 0.9 else result.efficiency > 0.6
