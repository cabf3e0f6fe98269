"""Every command, the Python API and the page, at the usual size and at ten times that."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import page
import workloads
from targets import LIBRARIES, reading
from timing import call, command, python, row, table

import mepat
from mepat.batches.tables import write_table
from mepat.core.assay import assay_of
from mepat.readers.tables import read_rows


def cold_reading(paths, listing):
    """A new Python that only reads the files."""
    listing.write_text("\n".join(map(str, paths)))
    script = (
        f"{workloads.READERS[paths[0].suffix]}\nfor p in open({str(listing)!r}): read(p.strip())"
    )
    return python("-c", script)


def own_features(test, folder, work, size):
    """The calls that only some tests have."""
    bundle, first = folder / "b.mepat.xml", work.inputs[0]
    if test == "gum":
        earlier = [
            {"subject": n, "image": str(p), "own": n / 50} for n, p in enumerate(work.inputs)
        ]
        write_table(sheet := folder / "earlier.csv", lambda: earlier)
        command("measure", test, "--sheet", sheet, "-o", both := folder / "both.csv", repeats=1)
        plot = ("-o", folder / "agreement.html", "--force")
        yield "`bland-altman`", ("bland-altman", both, "--against=own", *plot)
        yield "`report`, no bundle", ("report", test, *work.inputs, "--strokes=20", *plot)
        return
    if test != "meal":
        command("run", bundle, first, "--label-files", labels := folder / "labels", repeats=1)
        first = next(labels.glob("*.txt"))
        yield "`run --annotations`", ("run", bundle, *work.inputs, "--annotations", first)
    pairs = [{"first": str(first), "second": str(first)}] * (10 * size if test == "meal" else 1)
    write_table(sheet := folder / "pairs.csv", lambda: pairs)
    yield "`agreement`", ("agreement", "--sheet", sheet)
    if test != "meal":
        day = ["--day=2024-05-31"] if test == "swallow" else []
        yield "`run --by-day`", ("run", bundle, *work.inputs, "--by-day", *day)


def sized(test, folder, size, browser):
    """What each piece of work costs, over its baseline."""
    work = workloads.workload(test, folder, size)
    bundle, results = folder / "b.mepat.xml", folder / "results.csv"
    _, *rows = read_rows(work.sheet)
    files = [folder / cell for each in rows for cell in each.cells if "/" in cell]
    study, new = (cold_reading(each, folder / "listing") for each in (files, work.inputs))
    fit = ("calibrate", test, work.sheet, "-o", bundle, "--keep-unproven", "--force")
    paper = command(*fit, "--no-cache", "--method=paper")
    yield "`calibrate --method paper`", paper.over(study)
    yield "`calibrate`", command(*fit, repeats=1).over(study)
    yield "`calibrate` again, another seed", command(*fit, "--seed=1").over(study)
    yield "`evaluate`", command("evaluate", bundle, work.sheet).over(study)
    if test == "gum":
        adapt = ("adapt", bundle, work.sheet, "-o", folder / "local.mepat.xml", "--eligible")
        yield "`adapt`", command(*adapt, "--force").over(study)
    given = (
        *work.inputs,
        *(f"--{name}={value}" for name, value in work.options.items()),
        "--force",
    )
    further = [f"--{name}={value}" for name, value in work.to_measure.items()]
    yield "`measure`", command("measure", test, *given, *further).over(new)
    yield "`run`", command("run", bundle, *given, "-o", results).over(new)
    yield "`run` to xlsx", command("run", bundle, *given, "-o", folder / "r.xlsx").over(new)
    for each in assay_of(test).side_files if test != "meal" else ():  # these have no detector
        flag = each.spellings[0]
        yield f"`run {flag}`", command("run", bundle, *given, flag, folder / each.name).over(new)
    for name, arguments in own_features(test, folder, work, size):
        yield name, command(*arguments).over(new)
    yield "`report`", command("report", bundle, *given, "-o", folder / "patient.html").over(new)

    warm, loaded = reading(work.inputs), mepat.load(bundle)
    measure = functools.partial(mepat.measure, test, *work.inputs, jobs=1, **work.to_measure)
    yield "Python: `measure`", call(measure).over(warm)
    run = functools.partial(loaded.run, *work.inputs, jobs=1, **work.options)
    yield "Python: `run`", call(run).over(warm)
    with page.opened(browser, bundle, work.options.get("strokes")) as drop:
        yield "page: drop to results", drop(work.inputs)[0].over(warm)

    header, *found = (each.cells for each in read_rows(results))
    lines = [
        dict(zip(header, found[(n + n // 2) % len(found)], strict=True))
        | {"inputs": f"{n}.x", "subject": n // 2, "visit": ("before", "after")[n % 2]}
        for n in range(60 * size)
    ]
    write_table(results, lambda: lines)
    visits = cold_reading([results], folder / "listing")
    yield "`compare`", command("compare", results, "-o", folder / "c.html", "--force").over(visits)
    yield "`plan`", command("plan", results, "--difference=10").over(visits)
    yield "`export fhir`", command("export", "fhir", bundle, results).over(visits)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def unsized(test, folder):
    bundle, key, site = folder / f"{test}.mepat.xml", folder / "lab", folder / "site"
    yield "demo", command("demo", test, "-o", folder, "--force", repeats=1)
    yield "init", command("init", test, "-o", folder / "new", "--force")
    yield "keygen", command("keygen", key, "--force")
    yield "sign", command("sign", bundle, "--key", f"{key}.key")
    for name in ("validate", "inspect", "export methods"):
        yield name, command(*name.split(), bundle)
    yield "diff", command("diff", bundle, bundle)
    yield "conformance", command("conformance", "--only", f"run/{test}", repeats=1)
    yield "schema", command("schema")
    yield "--help", command("--help")
    if mepat.load(bundle).bundle.about.personal:
        return
    yield "publish", command("publish", bundle, "-o", site)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/bundles/{mepat.load(bundle).bundle.digest}"
        yield "pull", command("pull", address, "-o", folder, "--force")
        host.shutdown()


def main(folder, browser, tests):
    for test in tests:
        table(test, "usual size", "ten times that")
        small, large = (dict(sized(test, folder / f"{test}{n}", n, browser)) for n in (1, 10))
        for name in small:
            row(name, small[name], large[name])
        shutil.rmtree(folder / f"{test}10")
    baseline, found = python("-c", LIBRARIES), [dict(unsized(t, folder / t)) for t in tests]
    table("command", *tests)
    for name in found[0]:
        row(f"`{name}`", *(each[name].over(baseline) if name in each else "" for each in found))
