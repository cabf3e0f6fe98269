"""The calls whose answers the first release wrote into stored/, and the folder they run in."""

import shutil
from pathlib import Path

import soundfile
from PIL import Image

STORED = Path(__file__).with_name("stored")
CONFORMANCE = Path(__file__).parents[2] / "spec" / "conformance"
TESTS = ("gum", "chewing", "swallow", "meal")
FORMS = ("jsonl", "csv", "xlsx")

# The study of each test: two people at two visits, and an input that is refused.
SHEETS = {
    "gum": """subject,visit,image,strokes
007,before,inputs/two-wafers.png,20
007,after,inputs/wafer-side1.png,20
Zoë,before,inputs/wafer-side2.png,20
Zoë,after,inputs/turned.png,20
=C,before,inputs/other-gum.png,20
""",
    "chewing": """subject,visit,recording
007,before,inputs/jaw-60.wav
007,after,inputs/jaw.wav
Zoë,before,inputs/jaw-80.wav
Zoë,after,inputs/jaw-40.wav
=C,before,inputs/flat.wav
""",
    "swallow": """subject,visit,clip,day
007,before,inputs/throat-60.flac,2025-03-01
007,after,inputs/throat.flac,2025-03-02
Zoë,before,inputs/throat-80.flac,2025-03-01
Zoë,after,inputs/throat-40.flac,2025-03-02
=C,before,inputs/broken.wav,2025-03-01
""",
    "meal": """subject,visit,annotations
007,before,inputs/meal-60.csv
007,after,inputs/meal.csv
Zoë,before,inputs/meal-80.csv
Zoë,after,inputs/meal-40.csv
=C,before,inputs/broken.csv
""",
}
SHEETS["one-person"] = SHEETS["swallow"].replace("Zoë", "007").replace("=C", "007")


def bundle(test, method="default"):
    return f"valid/{test}-{method}.mepat.xml"


def study(test):
    return f"run {bundle(test)} --sheet {test}.csv --jobs 1"


# Each stored answer's name, and the call that printed it.
ANSWERS = {
    **{test: f"{study(test)} --json" for test in TESTS},
    "chewing-days": f"{study('chewing')} --by-day --json",
    "swallow-days": f"run {bundle('swallow')} --sheet one-person.csv --jobs 1 --by-day --json",
    "gum-measure": "measure gum --sheet gum.csv --jobs 1 --json",
    "chewing-measure": "measure chewing inputs/jaw.wav --annotations inputs/meal-40.csv --json",
    "swallow-measure": "measure swallow inputs/throat.flac --json",
    "meal-measure": "measure meal inputs/meal.csv inputs/broken.csv --jobs 1 --json",
    **{f"{test}-inspect": f"inspect {bundle(test)} --json" for test in TESTS},
    "gum-paper": f"run {bundle('gum', 'paper')} inputs/wafer-side1.png inputs/wafer-side2.png"
    " --pair --strokes 20 --json",
    "chewing-paper": f"run {bundle('chewing', 'paper')} inputs/jaw.wav --json",
    "swallow-paper": f"run {bundle('swallow', 'paper')} inputs/throat.flac --json",
    "meal-paper": f"run {bundle('meal', 'paper')} inputs/meal.wav --annotations inputs/meal.csv"
    " --json",
    "meal-detector": f"run {bundle('meal', 'default-detector')} inputs/meal.wav"
    " --subject 007 --visit before --json",
    "meal-detector-days": f"run {bundle('meal', 'default-detector')} inputs/meal.wav"
    " --by-day --json",
    "signed-run": "run stored/signed.mepat.xml inputs/meal.csv --trust stored/lab.pub --json",
    "signed-inspect": "inspect stored/signed.mepat.xml --trust stored/lab.pub --json",
    "signed-validate": "validate stored/signed.mepat.xml --trust stored/lab.pub --json",
    "untrusted": f"validate {bundle('meal')} --trust stored/lab.pub --json",
    "gum-compare-paper": "compare stored/gum.csv stored/gum-measure.jsonl --method paper --json",
}
# These read stored results. Every form of the results must give the one answer.
READINGS = {
    **{f"{test}-compare": f"compare stored/{test}.FORM --json" for test in TESTS},
    **{f"{test}-fhir": f"export fhir {bundle(test)} stored/{test}.FORM" for test in TESTS},
}


def prepare(folder):
    """Fill `folder` with the conformance suite's files, altered copies of some, and the sheets."""
    for part in ("valid", "inputs"):
        shutil.copytree(CONFORMANCE / part, folder / part)
    inputs = folder / "inputs"
    events = (inputs / "meal.csv").read_text("utf-8").splitlines(keepends=True)
    for percent in (40, 60, 80):
        kept = events[: len(events) * percent // 100]
        (inputs / f"meal-{percent}.csv").write_text("".join(kept), "utf-8")
        for path in (inputs / "jaw.wav", inputs / "throat.flac"):
            samples, rate = soundfile.read(path)
            kept = samples[: len(samples) * percent // 100]
            subtype = soundfile.info(path).subtype
            soundfile.write(path.with_stem(f"{path.stem}-{percent}"), kept, rate, subtype)
    with Image.open(inputs / "two-wafers.png") as scan:
        scan.rotate(180).save(inputs / "turned.png", dpi=scan.info["dpi"])
    for name in ("broken.wav", "broken.csv"):
        (inputs / name).write_bytes(b"")
    for name, sheet in SHEETS.items():
        (folder / f"{name}.csv").write_text(sheet, "utf-8")
