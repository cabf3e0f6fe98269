"""The page with 100 meals, and with the records of a large clinic. Also runs by itself."""

import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import page
import workloads
from timing import Cost, best, call, python, row, table

import mepat
from mepat_calibrations.api import calibrate
from page_driver import chromium, started

PATIENTS, RESULTS_EACH = 2000, 10
SEARCH = """async (text) => {
  const start = performance.now();
  Object.assign(search, { value: text }).dispatchEvent(new Event("input"));
  while (found.querySelector("b")?.textContent !== text) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def fill(folder, bundle, meal):
    """Records in which every result is on the worklist, and has a file of its own."""
    with mepat.Records(folder) as records:
        under, content = records.bundles.add(bundle), meal.read_bytes()
        for number in range(PATIENTS):
            files = [(f"{number}-{n}.csv", io.BytesIO(content)) for n in range(RESULTS_EACH)]
            records.cases.add(under, files, patient=f"Patient {number:04}", date="2026-03-01")
        records.runner.run()
        records.database.set_note("in use", under)


def large_records(browser, folder):
    """The time for the server to print its address, for the page to fill, and for a search."""
    begun = time.perf_counter()
    with started("--records", folder, stderr=subprocess.DEVNULL) as (_, address):
        serving = time.perf_counter() - begun
        tab = browser.new_page()
        tab.goto(address)
        tab.locator("#list .done").first.wait_for(state="attached")
        shown = tab.evaluate("performance.now()") / 1000
        tab.locator("#outcome img").wait_for()
        tab.get_by_role("button", name="Patients").click()
        search = tab.evaluate(SEARCH, "Patient 0007") / 1000
        tab.close()
    return Cost(serving), Cost(shown), Cost(search)


def rows(folder, browser):
    if not (bundle := folder / "meal.mepat.xml").exists():
        calibrate("meal", workloads.workload("meal", folder, 1).sheet, bundle, jobs=1)
    test, meals = mepat.load(bundle), sorted(folder.glob("meals/*"))[:100]

    def dropped():
        with page.opened(browser, bundle) as drop:
            return drop(meals)[0]

    cost, baseline = best(dropped, repeats=3), call(lambda: test.run(meals, jobs=1))
    row(f"{len(meals)} meals on a new page", "the Python API", "3×", cost.over(baseline))

    if not (records := folder / "records").exists():
        fill(records, bundle, meals[0])
    libraries = python("-c", "import uvicorn, starlette.applications, numpy", repeats=3)
    tries = [large_records(browser, records) for _ in range(3)]
    serving, shown, search = map(min, zip(*tries, strict=True))
    size = f"{PATIENTS:,} patients, {PATIENTS * RESULTS_EACH:,} results"
    cost = Cost(serving.seconds + shown.seconds)
    row(
        f"{size}: from the command to the list",
        "its libraries' import",
        "1 s",
        cost.over(libraries),
    )
    row("of that, the page", "the same", "", shown.over(libraries))
    row("finding one of those patients", "the same", "1 s", search.over(libraries))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, chromium() as launched:
        table("what", "baseline", "target", "measured")
        rows(Path(sys.argv[1] if sys.argv[1:] else name), launched)
