"""Remakes the pictures in this folder from generated data: python docs/pictures/remake.py

It needs the dev extra, and chromium on PATH.
"""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import mepat
from mepat_calibrations.api import demo
from mepat_calibrations.gum.simulate import Gum, specimen

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from page_driver import brush, chromium, drop, enter, started  # noqa: E402
from page_steps import open_bundle, set_own  # noqa: E402

GUM = Gum()
WORTH = {"A14-visit1": 8, "A14-visit2": 13.5, "A15": 20, "A16": 4}  # a healthy person's strokes


def wafer(strokes: float, seed: int = 1) -> Image.Image:
    return Image.fromarray(specimen(strokes, GUM, np.random.default_rng(seed))[0])


def scan(image: Image.Image, path: Path) -> Path:
    image.save(path, quality=92, dpi=(GUM.dpi, GUM.dpi))
    return path


def keep(png: bytes, name: str) -> None:
    Image.open(io.BytesIO(png)).convert("RGB").save(HERE / name, optimize=True)


def strokes_in_a_row() -> None:
    strip = Image.new("RGB", (5 * 190 - 10, 215), "white")
    for place, strokes in enumerate(range(0, 25, 5)):
        strip.paste(wafer(strokes).resize((180, 180), Image.Resampling.LANCZOS), (190 * place, 0))
        font = ImageFont.load_default(17)
        at = (190 * place + 90, 200)
        ImageDraw.Draw(strip).text(at, f"{strokes} strokes", "#1c2530", font, anchor="mm")
    strip.save(HERE / "strokes.jpg", quality=88)


def workbench(page, folder: Path) -> None:
    scans = [scan(wafer(worth), folder / f"{name}.jpg") for name, worth in WORTH.items()]
    drop(page, *scans)
    page.locator("#list .done", has_text="A16").wait_for()
    set_own(page, "A15", Patient="A15", Date="2026-05-12")
    set_own(page, "A16", Patient="A16", Date="2026-05-12")
    set_own(page, "A14-visit1", Patient="A14", Visit="old denture", Date="2026-03-03")
    set_own(page, "A14-visit2", Patient="A14", Visit="new denture", Date="2026-05-12")
    page.get_by_role("heading", name="Worklist").click()
    page.wait_for_timeout(1000)
    keep(page.screenshot(full_page=True), "workbench.png")
    page.get_by_role("button", name="History").click()
    page.locator("#history svg").wait_for()
    keep(page.locator("#patient").screenshot(), "history.png")
    page.get_by_role("button", name="Worklist").click()
    page.get_by_role("heading", name="Worklist").wait_for()


def outline(page, folder: Path) -> None:
    """A scrap of gum sticks to the wafer's edge, and is brushed away."""
    image = wafer(12, seed=3)
    scrap = wafer(2).resize((150, 150))
    image.paste(scrap, (250, 45), scrap.getchannel("R").point(lambda level: 255 * (level > 120)))
    drop(page, scan(image, folder / "A17.jpg"))
    page.locator("#list .done", has_text="A17").wait_for()
    page.set_viewport_size({"width": 860, "height": 660})
    page.click("#correct")
    page.get_by_label("Erase").check()
    page.get_by_label("Size").fill("14")
    brush(page, [(0.76, 0.2), (0.84, 0.34), (0.9, 0.42), (0.92, 0.32), (0.86, 0.2)])
    page.get_by_text("corrected by hand").wait_for()
    keep(page.locator("#editor").screenshot(), "outline.png")


def timeline(page, folder: Path) -> None:
    demo("chewing", folder, jobs=1)
    open_bundle(page, folder / "chewing.mepat.xml")
    drop(page, folder / "new-person.csv")
    page.set_viewport_size({"width": 1200, "height": 800})
    page.click("#open-timeline")
    page.locator("#tracks").press("n")
    page.locator("#tracks[aria-busy=false]").wait_for()
    keep(page.locator("#timeline").screenshot(), "timeline.png")


def report(page, bundle: Path, path: Path) -> None:
    made = mepat.load(bundle).report(path, strokes=20, subject="A14", visit="with new denture")
    page.set_content(made.html)
    page.add_style_tag(content="article { outline: 1px solid #ccd4dc; outline-offset: -1px }")
    keep(page.locator("article").screenshot(), "report.png")


def main(folder: Path) -> None:
    demo("gum", folder, jobs=1)
    bundle = folder / "gum.mepat.xml"
    strokes_in_a_row()
    with started("--records", folder / "records", bundle) as (_, address), chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 800})
        page.goto(address)
        page.add_style_tag(content="#kept { display: none }")  # it names the temporary folder
        enter(page.locator("#defaults"), "Strokes", "20")
        workbench(page, folder)
        outline(page, folder)
        page.keyboard.press("Escape")
        timeline(page, folder / "chewing")
        report(browser.new_page(), bundle, folder / "A14-visit2.jpg")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
