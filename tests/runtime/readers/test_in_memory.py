"""Arrays, images and DataFrames give what their files give, and are left as they were."""

import io

import numpy as np
import pandas as pd
import pytest
import soundfile
from PIL import Image

from mepat.core.cases import Column
from mepat.core.sources import InMemory, is_data
from mepat.readers import limits
from mepat.readers.annotations import read_annotations
from mepat.readers.audio import read_audio
from mepat.readers.images import read_mask, read_pages
from mepat.readers.sheets import read_sheet
from mepat.readers.signals import read_signal
from mepat_protocol.errors import Refusal

RNG = np.random.default_rng(4)
PIXELS = RNG.integers(0, 256, (40, 60, 3), np.uint8)
TIMES, VALUES = np.arange(500) / 100, RNG.normal(1600, 50, 500).round(1)
DATES = pd.date_range("2024-05-31T12:00+02:00", periods=500, freq="10ms")
SOUND = RNG.integers(-9000, 9000, (16_000, 2), np.int16)


def refusal(read, data, *arguments):
    with pytest.raises(Refusal, match=r"^input: ") as caught:
        read(InMemory(data), *arguments)
    return caught.value.code


def test_a_pair_of_samples_and_rate_is_one_input():
    assert all(map(is_data, [VALUES, (VALUES, 100), Image.fromarray(PIXELS), pd.DataFrame()]))
    assert not any(map(is_data, ["a.csv", [VALUES], (PIXELS, PIXELS)]))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif"])
def test_an_opened_image_is_read_as_its_file(tmp_path, suffix):
    path, exif = tmp_path / f"scan{suffix}", Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(PIXELS).save(path, dpi=(400, 400), exif=exif)
    with Image.open(path) as image:
        size = image.size
        for _ in range(2):
            (given,), (saved,) = read_pages(InMemory(image)), read_pages(path)
            assert (given.size, given.dpi, image.size) == ((40, 60), (400, 400), size)
            np.testing.assert_array_equal(given.pixels, saved.pixels)
        assert read_pages(InMemory(image.resize((30, 20))), dpi=200)[0].dpi == (200, 200)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif"])
def test_a_resized_image_states_no_scale_and_a_given_one_wins(tmp_path, suffix):
    def scale(image, dpi=None):
        return read_pages(InMemory(image), dpi)[0].dpi

    Image.fromarray(PIXELS).save(path := tmp_path / f"scan{suffix}", dpi=(300, 300))
    for origin in (path, io.BytesIO(path.read_bytes())):
        with Image.open(origin) as image:
            assert [scale(image), scale(image, 200), scale(image)] == [
                (dpi, dpi) for dpi in (300, 200, 300)
            ]
            assert scale(image.resize((30, 20))) is None
            image.thumbnail((30, 20))
            assert (scale(image), scale(image, 150)) == (None, (150, 150))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif"])
def test_a_closed_image_is_refused_unless_it_was_loaded(tmp_path, suffix):
    Image.fromarray(PIXELS).save(path := tmp_path / f"scan{suffix}", dpi=(300, 300))
    with Image.open(path) as image, Image.open(path) as loaded:
        loaded.load()
    assert read_pages(InMemory(loaded))[0].dpi == (300, 300)
    loaded.close()
    for closed in (image, loaded):
        with pytest.raises(Refusal, match="inside its `with` block"):
            read_pages(InMemory(closed))


def test_dropped_rows_are_missing_samples():
    whole = pd.Series(VALUES, copy=True)
    whole[:20] = whole[100:200] = whole[300:302] = np.nan
    expected = read_signal(InMemory(whole), rate=100).values[20:]
    for data in (whole.dropna(), whole.dropna().rename_axis("sample").to_frame("strain")):
        signal = read_signal(InMemory(data), rate=100)
        assert (signal.rate, signal.start) == (100, 0.2)
        np.testing.assert_array_equal(signal.values, expected)
    halved = read_signal(InMemory(pd.Series(VALUES)[::2]), rate=50)
    np.testing.assert_array_equal(halved.values, VALUES[::2])


def test_a_rate_that_contradicts_the_data_is_refused():
    for data in SIGNALS.values():
        assert read_signal(InMemory(data), rate=100).rate == 100
        with pytest.raises(Refusal, match="is 100 Hz, but 200 Hz was given"):
            read_signal(InMemory(data), rate=200)
    assert len(read_audio(InMemory((SOUND, 8000)), 4000, 8000)) == 8000
    assert refusal(read_audio, (SOUND, 8000), 4000, 16_000) == "sampling-rate"


def test_sound_with_no_rate_names_the_setting():
    with pytest.raises(Refusal) as caught:
        read_audio(InMemory(SOUND), 4000)
    assert (caught.value.code, caught.value.setting) == ("no-rate", "rate")


def test_an_opened_tiff_keeps_both_sides(tmp_path):
    first, second = Image.fromarray(PIXELS), Image.fromarray(PIXELS[::-1])
    first.save(tmp_path / "a.tif", save_all=True, append_images=[second])
    with Image.open(tmp_path / "a.tif") as image:
        np.testing.assert_array_equal(read_pages(InMemory(image))[1].pixels, PIXELS[::-1])
        assert image.tell() == 0


def test_pixels(monkeypatch):
    for pixels in (PIXELS, PIXELS.astype(np.uint16) * 257):
        np.testing.assert_array_equal(read_pages(InMemory(pixels))[0].pixels, PIXELS)
    inside = PIXELS[..., 0] > 99
    np.testing.assert_array_equal(read_mask(InMemory(inside), (60, 40)), inside * 255)
    assert refusal(read_pages, PIXELS / 255) == "unsupported-format"
    assert refusal(read_pages, PIXELS.T) == "unsupported-format"
    assert refusal(read_pages, PIXELS[..., 0]) == "greyscale"
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 2000)
    assert refusal(read_pages, PIXELS) == "over-limit"


SIGNALS = {
    "pair": (VALUES, 100),
    "column": (VALUES[:, None], 100),
    "matrix": np.column_stack([TIMES, VALUES]),
    "frame": pd.DataFrame({"time_ms": TIMES * 1000, "who": "ann", "strain": VALUES}),
    "nameless frame": pd.DataFrame(np.column_stack([TIMES, VALUES])),
    "series": pd.Series(VALUES, TIMES),
    "durations": pd.Series(VALUES, DATES - DATES[0]),
    "dated index": pd.DataFrame({"strain": VALUES}, DATES),
    "dates, newest first": pd.DataFrame({"when": DATES, "strain": VALUES})[::-1],
    "dates as text": pd.DataFrame({"time": DATES.astype(str), "strain": VALUES}),
}


@pytest.mark.parametrize("form", SIGNALS)
def test_signals(form):
    signal = read_signal(InMemory(SIGNALS[form]))
    assert (signal.rate, signal.start) == (100, 0)
    assert signal.clock == (DATES[0] if "date" in form else None)
    np.testing.assert_array_equal(signal.values, VALUES)


def test_a_signal_is_checked_and_left_alone():
    values = VALUES.copy()
    values[7] = np.nan
    assert np.isfinite(read_signal(InMemory(values), rate=100).values).all()
    assert np.isnan(values[7])
    assert refusal(read_signal, VALUES) == "no-rate"
    assert refusal(read_signal, pd.DataFrame({"t": TIMES, "a": 1, "b": 2})) == "several-columns"
    assert refusal(read_signal, (VALUES, 0.0001)) == "over-limit"
    assert refusal(read_signal, PIXELS) == "missing-column"


def test_sound(tmp_path):
    soundfile.write(tmp_path / "a.wav", SOUND, 8000)
    saved = read_audio(tmp_path / "a.wav", 4000)
    for samples in (SOUND, SOUND.T, SOUND / 2**15):
        np.testing.assert_array_equal(read_audio(InMemory((samples, 8000)), 4000), saved)
    np.testing.assert_array_equal(read_audio(InMemory(SOUND), 4000, 8000), saved)
    assert refusal(read_audio, SOUND, 4000) == "no-rate"
    assert refusal(read_audio, (SOUND, 100), 4000) == "sampling-rate"
    assert refusal(read_audio, (SOUND.astype(np.int64), 8000), 4000) == "unsupported-format"
    assert refusal(read_audio, (SOUND * np.nan, 8000), 4000) == "unreadable-file"
    assert refusal(read_audio, (np.empty(0), 8000), 4000) == "empty-file"


def test_annotations():
    frame = pd.DataFrame(
        {"start": [1.125, 2], "end": [None, 9], "label": ["bite", "chew"], "chews": [None, 8]}
    )
    found = read_annotations(InMemory(frame))
    assert (found.bites.tolist(), found.bouts.tolist()) == ([[1.125, 1.125]], [[2, 9]])
    assert found.chews.tolist() == [8]
    assert refusal(read_annotations, frame.assign(end=0)) == "bad-time"
    assert refusal(read_annotations, np.ones((3, 2))) == "unsupported-format"


def test_a_sheet_holds_paths_or_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").touch()
    columns = [Column("subject", "text"), Column("image", "file"), Column("mass", "number")]
    frame = pd.DataFrame(
        {"Subject": ["007", "b", "c"], "image": ["a.png", PIXELS, "b.png"], "mass": 1.125}
    )
    saved, given, missing = read_sheet(InMemory(frame.set_index("Subject")), columns, "run", {})
    assert (saved["subject"], saved.inputs, saved["mass"]) == ("007", ("a.png",), 1.125)
    assert given["image"].data is PIXELS
    assert "input, row 3, column image: there is no file b.png" in str(missing.problem)
