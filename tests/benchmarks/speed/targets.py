"""The figures that mepat sets itself a limit on."""

import os
from pathlib import Path

import clinic
import page
import workloads
from timing import call, command, python, row, table

import mepat
from mepat_calibrations.api import calibrate

LIBRARIES = "import cv2, onnxruntime, lxml.etree, PIL.Image"


def reading(paths):
    names = {}
    exec(workloads.READERS[paths[0].suffix], names)
    return call(lambda: [names["read"](path) for path in paths])


def bundle_of(test, folder, **options):
    sheet = workloads.workload(test, folder, 1).sheet
    return calibrate(test, sheet, folder / "b.mepat.xml", keep_unproven=True, **options).path


def one_more_scan(name, bundle, scans):
    test = mepat.load(bundle)
    cost = call(lambda: test.run(*scans, strokes=20, jobs=1))
    each = cost.seconds / len(scans) * 1000
    ratio = cost.seconds / reading(scans).seconds
    row(
        f"one more {name} scan, one core",
        "Pillow decoding it",
        "3.5×",
        f"{ratio:.2f}× ({each:.0f} ms)",
    )


def gum(folder, browser):
    bundle, scans = bundle_of("gum", folder), workloads.scans(folder / "10000", 10_000)
    run = ("run", bundle, "--strokes=20")
    one_more_scan("generated", bundle, scans[:100])
    if "MEPAT_DATA" in os.environ:
        blue = Path(os.environ["MEPAT_DATA"], "gum-blue")
        real = calibrate("gum", blue / "one-side.csv", folder / "blue.mepat.xml").path
        one_more_scan("real", real, sorted((blue / "scans").iterdir()))
    cold = command(*run, scans[0], repeats=20)
    row(
        "`run` on one scan, cold",
        f"`{LIBRARIES}`",
        "1.7×",
        cold.over(python("-c", LIBRARIES, repeats=20)),
    )
    schema = command("validate", bundle, "--schema-only").over(python("-c", "import lxml.etree"))
    row("`validate --schema-only`", "`import lxml.etree`", "5×", schema)
    a4 = workloads.a4_page(folder / "a4.jpg", 6, 600)
    six = (command(*run, a4) - cold).over(reading([a4]))
    row("A4 at 600 dpi, six wafers, start-up aside", "Pillow decoding it", "3×, 1 GB", six)

    run += ("-o", folder / "results.csv", "--force")
    thousand = command(*run, workloads.scans(folder / "1000", 1000)[0].parent, "--jobs=1")
    row("1,000 scans, one core", "itself", "400 MB", thousand.over(thousand))
    alone = command(*run, scans[0].parent, "--jobs=1")
    row("10,000 scans, one core", "1,000 scans", "10×, 400 MB", alone.over(thousand))
    for count, one in (("1000", thousand), ("10000", alone)):
        both = command(*run, folder / count)
        speed = f"{one.seconds / both.seconds:.2f}× as fast ({both.seconds:.1f} s)"
        row(f"{int(count):,} scans, two cores", "one core", "1.7× or more", speed)

    for name, paths in (("a scan", scans[:2]), ("an A4 page at 600 dpi", [a4, a4])):
        with page.opened(browser, bundle, 20) as drop:
            first, _ = drop(paths[:1])
        row(
            f"{name} dropped on a new page",
            "Pillow decoding it",
            "1 s",
            first.over(reading(paths[:1])),
        )
    with page.opened(browser, bundle, 20) as drop:
        cost, pause = drop(scans[:100], browsing=True)
    said = f"{cost.over(reading(scans[:100]))}, pausing {pause:.2f} s at most"
    row("100 scans dropped", "Pillow decoding them", "responsive", said)


def chewing(folder, _):
    bundle = bundle_of("chewing", folder)
    start_up = command("run", bundle, workloads.jaw_recording(folder / "1.csv", [[("meal", 60)]]))
    for name, hours in (("a day", workloads.DAY), ("24 hours of eating", [[("meal", 3600)]] * 24)):
        path = workloads.jaw_recording(folder / "day.csv", hours)
        cost = (command("run", bundle, path) - start_up).over(reading([path]))
        row(f"{name} at 100 Hz, start-up aside", "pandas reading it", "3×, 1 GB", cost)

    def bouts(seeds, offset=0):
        [result] = mepat.load(bundle).run(workloads.jaw_recording(path, workloads.DAY, seeds))
        ends = ("start", "end")
        return {(*(round(b[end] + offset, 2) for end in ends), b["chews"]) for b in result.bouts}

    apart = set().union(*(bouts([day], day * 86400) for day in range(7)))
    differing = (
        f"{len(apart ^ bouts(range(7)))} of {len(apart)} bouts differ from its days run apart"
    )
    row(
        "a week",
        "pandas reading it",
        "2 GB",
        f"{command('run', bundle, path).over(reading([path]))}; {differing}",
    )


def swallow(folder, _):
    hour = workloads.neck_recording(folder / "hour.flac", 3600)
    for method in ("default", "paper"):
        cost = command("run", bundle_of("swallow", folder / method, method=method), hour)
        row(
            f"an hour of FLAC at 48 kHz, {method} method",
            "soundfile decoding it",
            "5×, 500 MB",
            cost.over(reading([hour])),
        )


def meal(folder, browser):
    clinic.rows(folder, browser)


def main(folder, browser, tests):
    table("work", "baseline", "limit", "measured")
    for part in (gum, chewing, swallow, meal):
        if part.__name__ in tests:
            (folder / part.__name__).mkdir()
            part(folder / part.__name__, browser)
