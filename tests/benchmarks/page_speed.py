"""How fast the page answers, timed inside Chromium: python tests/benchmarks/page_speed.py

Scans are generated. With MEPAT_DATA set, the public scans of blue gum are timed too.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from mepat_calibrations.api import calibrate
from mepat_calibrations.gum.generator import Gum, specimen, write_study

sys.path.insert(0, str(Path(__file__).parents[1]))
from page_driver import chromium, enter, served, transfer_of

TOOLS = """() => {
  window.frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.until = async (holds) => { do await frame(); while (!holds()); };
  window.text = (id) => document.getElementById(id).textContent;
  window.drop = (dataTransfer) => dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
ONE = """async (transfer) => {
  const name = transfer.files[0].name, start = performance.now();
  drop(transfer);
  await until(() => text("case-name") === name && text("outcome") !== "Working…");
  await document.querySelector("#outcome img").decode();
  return performance.now() - start;
}"""
MANY = """async (transfer) => {
  const start = performance.now(), frames = [], clicks = [];
  drop(transfer);
  do {
    const before = performance.now(), rows = document.querySelectorAll("#list button.done");
    const clicked = frames.length % 10 === 9 && rows.length;
    if (clicked) rows[frames.length % rows.length].click();
    await frame();
    frames.push(performance.now() - before);
    if (clicked) clicks.push(frames.at(-1));
  } while (!text("progress") || text("progress").includes("to go"));
  return [performance.now() - start, Math.max(...frames), Math.max(...clicks), text("progress")];
}"""


def generated(folder: Path, count: int, dpi: int, *, a4: bool = False) -> list[Path]:
    gum, paths = Gum(dpi=dpi), []
    for seed in range(count):
        scan = Image.fromarray(specimen(12, gum, np.random.default_rng(seed))[0])
        if a4:
            page = Image.new("RGB", (round(8.27 * dpi), round(11.69 * dpi)), gum.background)
            page.paste(scan, (2 * dpi, 3 * dpi))
            scan = page
        paths.append(folder / f"{dpi}-{a4}-{seed}.jpg")
        scan.save(paths[-1], quality=92, dpi=(dpi, dpi))
    return paths


def time_page(browser, title: str, bundle: Path, scans: list[Path]) -> None:
    """Each measurement has a new server, so the first drop is as cold as a user's."""
    with served(bundle) as address:
        page = browser.new_page()

        def start() -> None:
            page.goto("about:blank")
            page.goto(address)
            enter(page.locator("#defaults"), "Strokes", "12")
            page.evaluate(TOOLS)

        page.on("dialog", lambda dialog: dialog.accept())
        start()
        first, *later = (page.evaluate(ONE, transfer_of(page, [scan])) for scan in scans[:6])
        print(f"{title}: first drop {first:.0f} ms, later ones {statistics.median(later):.0f} ms")
        if len(scans) >= 100:
            start()
            total, frame, click, said = page.evaluate(MANY, transfer_of(page, scans[:100]))
            print(
                f"  100 at once: {total / 1000:.1f} s ({said}); longest frame {frame:.0f} ms, "
                f"slowest click on a row {click:.0f} ms"
            )
        page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        sheet = write_study(folder, Gum(), people=12, strokes=(5, 10, 15, 20))
        calibrate("gum", sheet, bundle := folder / "gum.mepat.xml", jobs=1, cache=False)
        time_page(browser, "50 mm at 300 dpi", bundle, generated(folder, 100, 300))
        for dpi in (300, 600):
            time_page(browser, f"A4 at {dpi} dpi", bundle, generated(folder, 6, dpi, a4=True))
        if "MEPAT_DATA" in os.environ:
            blue = Path(os.environ["MEPAT_DATA"], "gum-blue")
            calibrate("gum", blue / "samples.csv", bundle := folder / "blue.mepat.xml", jobs=1)
            time_page(browser, "blue gum at 400 dpi", bundle, sorted(blue.rglob("*.jpg")))


if __name__ == "__main__":
    main()
