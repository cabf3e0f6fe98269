"""Zooming the page's timeline from a generated day at 100 Hz to one chew, and correcting it."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import numpy as np

import mepat
from mepat_calibrations.api import demo
from page_driver import Caller, chromium, served

DAY = 24 * 3600 * 100  # samples
# The milliseconds to a key's first drawing, and to the one with the trace at full detail.
PRESS = """async (key) => {
  await new Promise((resolve) => setTimeout(resolve, 100));
  const start = performance.now();
  tracks.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const drawn = () => (tracks.getContext("2d").getImageData(0, 0, 1, 1), performance.now() - start);
  const first = drawn();
  while (tracks.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 1));
  return [first, drawn()];
}"""


def write_day(folder):
    """The demo's recording over and over, with an hour of no data."""
    import soundfile

    values = np.loadtxt(folder / "new-person.csv", delimiter=",", skiprows=1)[:, 1]
    day = np.resize((values - values.mean()) / np.ptp(values), DAY)
    day[DAY // 4 : DAY // 4 + DAY // 24] = 0
    soundfile.write(path := folder / "day.wav", day, 100)
    return path


def measure(folder, tab, address):
    bundle, day, call = folder / "chewing.mepat.xml", write_day(folder), Caller(address)
    begun = time.perf_counter()
    [result] = mepat.load(bundle).run(day)
    print(f"baseline, `run` ({len(result.bouts):,} bouts): {time.perf_counter() - begun:.1f} s")
    call("add", under=call("open_bundle", files=[bundle]), files=[day], values={})
    tab.goto(address)
    (opener := tab.get_by_role("button", name="Open the timeline")).wait_for(timeout=120_000)
    begun = time.perf_counter()
    opener.click()
    tab.locator("#timeline[open]").wait_for()
    print(f"opening its timeline: {time.perf_counter() - begun:.1f} s")
    times = [tab.evaluate(PRESS, key) for key in ("+" * 10 + "-" * 10) * 2 + "n" * 5 + "0"]
    for name, own in zip(("redrawn", "at full detail"), zip(*times, strict=True), strict=True):
        print(f"{name}: median {statistics.median(own):.0f} ms, at most {max(own):.0f} ms")
    print(f"saving a deletion: {tab.evaluate(PRESS, 'Delete')[1] / 1000:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, served() as printed, chromium() as browser:
        demo("chewing", name, jobs=1)
        measure(Path(name), browser.new_page(viewport={"width": 1366, "height": 800}), printed)
