"""Makes a suite like spec/conformance/ from generated data: python tests/conformance/build.py DIR

A released suite is a record of what stored bundles mean. Add to it; never make it again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import soundfile
from breakages import BREAKAGES, broken
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from lxml import etree
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tree_breakages import TREE_BREAKAGES

import mepat
from mepat_calibrations.api import calibrate
from mepat_calibrations.chewing import simulate as chewing
from mepat_calibrations.chewing import synthesis
from mepat_calibrations.gum import simulate as gum
from mepat_calibrations.meal import simulate as meal
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.swallow import simulate as swallow
from mepat_calibrations.swallow import sounds
from mepat_protocol.document import serialise
from mepat_protocol.signature import sign

RELEASED = Path(__file__).resolve().parents[2] / "spec/conformance"
if len(sys.argv) != 2 or not sys.argv[1] or sys.argv[1].startswith("-"):
    sys.exit("Name the folder to make the suite in: python tests/conformance/build.py DIR")
SUITE = Path(sys.argv[1]).resolve()
if SUITE.is_relative_to(RELEASED):
    sys.exit(f"{RELEASED} is frozen. Name another folder, and copy the new cases from there.")
KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC = KEY.public_key().public_bytes_raw().hex()
TOLERANCES = {"features": [1e-3, 1e-5], "results": [1e-3, 0.02]}
SMALL_GUM = gum.Gum(area_mm2=300, dpi=150)


def bundle(name, sheet, scratch, **options):
    test, method = name.split("-")[:2]
    method = "default" if "estimator" in options else method
    study = scratch / "study.toml"
    study.write_text(f'[about]\ntitle = "Conformance: {name}"\ngenerated = true\n')
    path = scratch / f"{name}.mepat.xml"
    calibrate(test, sheet, path, study=study, method=method, keep_unproven=True, **options)
    shutil.copy(path, SUITE / "valid")
    return name


def rounded(value):
    if isinstance(value, dict):
        return {name: rounded(each) for name, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return float(f"{value:.6g}") if isinstance(value, float) else value


def run(name, inputs, label="", **options):
    """A case that expects what this implementation computes."""
    file = f"valid/{name}.mepat.xml"
    arguments = ["run", f"@{file}", *(f"@inputs/{each}" for each in inputs), "--features", "--json"]
    for option, value in options.items():
        arguments.append(f"--{option}")
        if isinstance(value, str):
            options[option] = SUITE / "inputs" / value
            arguments.append(f"@inputs/{value}")
        elif value is not True:
            arguments.append(str(value))
    paths = [SUITE / "inputs" / each for each in inputs]
    results = mepat.load(SUITE / file).run(*paths, features=True, **options)
    lines = [
        {k: v for k, v in r.as_dict().items() if k not in ("inputs", "reason", "cause")}
        for r in results
    ]
    status = int(any(result.reason for result in results))
    print(name, label, [result.reason or "ok" for result in results])
    case = {"name": f"run/{name}{label and '/'}{label}", "arguments": arguments, "status": status}
    level = {"level": 2} if name.startswith("gum") else {}  # its self-test finds an outline
    return case | {"tolerances": TOLERANCES, "lines": rounded(lines)} | level


def gum_cases(scratch):
    rng = np.random.default_rng(7)

    def scan(name, pixels):
        Image.fromarray(pixels).save(SUITE / "inputs" / name, dpi=(150, 150), optimize=True)
        return name

    sides = gum.specimen(20, SMALL_GUM, rng, 2)
    pair = [scan(f"wafer-side{n}.png", pixels) for n, pixels in enumerate(sides, 1)]
    page = scan("two-wafers.png", np.hstack([gum.specimen(n, SMALL_GUM, rng)[0] for n in (1, 9)]))
    other = scan("other-gum.png", sides[0][..., ::-1])
    mask = scan("mask.png", np.pad(np.full((90, 80), 255, np.uint8), ((45, 44), (50, 49))))
    one = gum.write_study(scratch / "1", SMALL_GUM, people=12, strokes=(5, 10, 20))
    two = gum.write_study(scratch / "2", SMALL_GUM, people=8, strokes=(5, 20), sides=2, spread=0.05)
    with patch("mepat_calibrations.gum.default.CENTRES", 12):
        default = bundle("gum-default", one, scratch, jobs=1)
    yield run(default, [pair[0], page], strokes=20)
    yield run(default, pair[:1], "mask", strokes=20, mask=mask)
    yield run(default, [other], "other-gum", strokes=20)
    yield run(bundle("gum-paper", two, scratch, pca=3), pair, strokes=20, pair=True)


def gum_verdict_cases(scratch):
    pair = ["wafer-side1.png", "wafer-side2.png"]
    two = gum.write_study(scratch / "3", SMALL_GUM, people=12, strokes=(5, 10, 20), sides=2)
    with patch("mepat_calibrations.gum.default.CENTRES", 12):
        both = bundle("gum-default-one-side", two, scratch, jobs=1)
    yield run(both, pair[:1], strokes=20)
    yield run(both, pair, "both", strokes=20, pair=True)
    yield run(both, ["two-wafers.png"], "different-wafers", strokes=20, pair=True)
    healthy = gum.write_study(scratch / "4", SMALL_GUM, people=12, strokes=(20,))
    reference = bundle("gum-default-reference", healthy, scratch, jobs=1)
    yield run(reference, [pair[0], "two-wafers.png"], strokes=20)
    yield run(reference, pair[:1], "other-strokes", strokes=10)


def gum_mixing_cases(scratch):
    [wafer] = gum.specimen(12, SMALL_GUM, np.random.default_rng(8))
    table = np.pad(wafer, ((150, 90), (60, 220), (0, 0)))
    table[(table == 0).all(axis=2)] = (150, 105, 70)
    marked = wafer.copy()
    marked[70:110, 88:91] = 20
    whole = (np.asarray(Image.open(SUITE / "inputs/wafer-side1.png"))[..., 0] > 110) * np.uint8(255)
    pictures = {"wafer-on-table.png": table, "wafer-marked.png": marked, "mask-whole.png": whole}
    for name, pixels in pictures.items():
        Image.fromarray(pixels).save(SUITE / "inputs" / name, optimize=True)
    study = gum.write_study(scratch / "5", SMALL_GUM, people=12, strokes=(5, 10, 20))
    with patch("mepat_calibrations.gum.default.CENTRES", 12):
        mixing = bundle("gum-default-mixing", study, scratch, jobs=1)
    yield run(mixing, ["wafer-on-table.png", "two-wafers.png"], strokes=20)
    yield run(mixing, ["wafer-side1.png"], "mask", strokes=20, mask="mask-whole.png")
    yield run(mixing, ["wafer-marked.png", "other-gum.png"], "refused", strokes=20)


def signal(name, values):
    soundfile.write(SUITE / "inputs" / name, np.round(values).astype(np.int16), synthesis.RATE)
    return name


def chewing_cases(scratch):
    rng = np.random.default_rng(7)
    plan = [("rest", 15), ("meal", 75), ("talking", 20), ("rest", 10)]
    visit = signal("jaw.wav", chewing.visit(rng, synthesis.draw_chewer(rng), plan).values)
    sheet = chewing.write_study(scratch / "chewing", 0, people=5)
    for method in ("default", "paper"):
        yield run(bundle(f"chewing-{method}", sheet, scratch), [visit])
    yield run("chewing-default", [signal("flat.wav", np.full(12_000, 2000))], "flat")


def chewing_sensor_cases(scratch):
    """Both masseters' raw EMG, with dropped samples."""
    rng, rate = np.random.default_rng(7), 2 * synthesis.RATE

    def record(path, plan):
        visit = chewing.visit(rng, synthesis.draw_chewer(rng), plan)
        sides = np.column_stack([chewing.raw_emg(rng, visit.values, 2) for _ in range(2)])
        sides = np.round(16_000 + sides * [2000, 700] / sides.std(axis=0) / 2).astype(np.int16)
        soundfile.write(path, sides * (rng.random(sides.shape) > 0.002), rate)
        return visit

    rows = ["subject,recording,annotations"]
    for person in range(5):
        visit = record(scratch / f"emg{person}.wav", chewing.VISIT)
        coded = chewing.write_visit(scratch, f"emg{person}", visit)[1]
        rows.append(f"{person},emg{person}.wav,{coded.name}")
    (sheet := scratch / "emg.csv").write_text("\n".join(rows))
    name = bundle("chewing-default-emg", sheet, scratch, column="1,2", jobs=1)
    visit = record(SUITE / "inputs/masseters.wav", [("rest", 8), ("meal", 40), ("rest", 4)])
    yield run(name, ["masseters.wav"])
    movement = np.interp(
        np.arange(2 * len(visit.values)) / 2, range(len(visit.values)), visit.values
    )
    both = np.round(np.column_stack([movement, movement])).astype(np.int16)
    soundfile.write(SUITE / "inputs/two-movements.wav", both, rate)
    yield run(name, ["two-movements.wav"], "another-sensor")


def swallow_cases(scratch):
    rng = np.random.default_rng(7)
    who = sounds.person(rng, contrast=2.0)
    sheet = swallow.write_clips(scratch / "swallow", rng, {"generated": who})
    sound, _ = sounds.recording(rng, who, ["water", "speech", "capsule"], pause=0.6)
    swallow.write_sound(SUITE / "inputs/throat.flac", sound)
    for method in ("default", "paper"):
        yield run(bundle(f"swallow-{method}", sheet, scratch), ["throat.flac"])
    yield silence_and_hum_case()


def swallow_finder_cases(scratch):
    """Format 1.1's finder and `other` sounds, with two swallows a second apart."""
    rng = np.random.default_rng(7)
    who = sounds.person(rng, contrast=2.0)
    kinds = ("water", "capsule", "saliva", "cough")
    sheet = swallow.write_clips(scratch / "finder", rng, {"generated": who}, kinds=kinds)
    sheet.write_text(sheet.read_text().replace(",saliva,", ",other,"))
    kinds = ["cough", "breath", "saliva", "whisper", "chewing", "speech"]
    sound = np.pad(sounds.recording(rng, who, kinds, pause=1.2)[0], (3 * sounds.RATE, 0))
    sound[: 3 * sounds.RATE] = sounds.NOISE * rng.normal(size=3 * sounds.RATE)
    for second, kind in enumerate(("water", "capsule")):
        part, _ = sounds.swallow(rng, who, kind)
        sound[round((second + 0.3) * sounds.RATE) :][: len(part)] += part
    swallow.write_sound(SUITE / "inputs/distractors.flac", sound)
    yield run(bundle("swallow-default-others", sheet, scratch, jobs=1), ["distractors.flac"])


def silence_and_hum_case():
    """Hiss between digital silences, then the throat; the other channel holds only hum."""
    throat, rate = soundfile.read(SUITE / "inputs/throat.flac")
    hiss = np.random.default_rng(7).normal(0, 0.003, rate)
    live = np.concatenate([np.pad(hiss, (rate // 2, rate)), throat])
    hum = 0.3 * np.sin(2 * np.pi * 50 * np.arange(len(live)) / rate)
    soundfile.write(SUITE / "inputs/silence-and-hum.flac", np.c_[hum, live], rate)
    return run("swallow-default", ["silence-and-hum.flac"], "silence-and-hum")


def meal_cases(scratch):
    *meals, new = generate_meals(7, people=13, meals=2, size=15)[:-1]
    rng = np.random.default_rng(7)
    (SUITE / "inputs/meal.csv").write_text(meal.annotations_text(new.events), newline="")
    sensor = signal("meal.wav", meal.jaw_signal(rng, synthesis.draw_chewer(rng), new.events))
    coded = meal.write_study(scratch / "coded", meals, 0, signals=False)
    recorded = meal.write_study(scratch / "recorded", meals, 0)
    yield run(bundle("meal-default", coded, scratch), ["meal.csv"])
    yield run(bundle("meal-paper", recorded, scratch), [sensor], annotations="meal.csv")
    detector = SUITE / "valid/chewing-default.mepat.xml"
    yield run(bundle("meal-default-detector", recorded, scratch, detector=detector), [sensor])


def estimator_cases(scratch):
    """Format 1.1's trees: a forest, and boosting behind a scaler and PCA."""
    meals = generate_meals(7, people=13, meals=2, size=15)[:-2]
    sheet = meal.write_study(scratch / "estimator", meals, 0, signals=False)
    features = ["total_bite", "total_chews", "total_swallow"]
    boosting = GradientBoostingRegressor(n_estimators=6, learning_rate=0.5)
    for name, estimator in {
        "forest": RandomForestRegressor(4, min_samples_leaf=2),
        "boosting": make_pipeline(StandardScaler(), PCA(2), boosting),
    }.items():
        own = {"estimator": estimator, "features": features, "jobs": 1}
        yield run(bundle(f"meal-estimator-{name}", sheet, scratch, **own), ["meal.csv"])
    forest = (SUITE / "valid/meal-estimator-forest.mepat.xml").read_bytes()
    for name, (code, edit) in TREE_BREAKAGES.items():
        root = etree.fromstring(forest)
        edit(root)
        (SUITE / f"invalid/{name}.mepat.xml").write_bytes(serialise(root))
        yield validate(f"invalid/{name}", f"invalid/{name}.mepat.xml", code)


def validate(name, file, code=None, *options):
    case = {"name": name, "arguments": ["validate", f"@{file}", *options, "--json"]}
    valid = {"status": 0, "tolerances": TOLERANCES, "lines": [{"status": "ok", "problems": []}]}
    return case | ({"status": 1, "code": code} if code else valid)


def format_cases():
    plain = (SUITE / "valid/meal-default.mepat.xml").read_bytes()
    root = etree.fromstring(sign(plain, KEY))
    root.set("uploaded", "2027-01-01")
    root.find("about/title").append(etree.Comment(" a comment "))
    etree.indent(root, "\t")
    resaved = b"\xef\xbb\xbf" + etree.tostring(root).replace(b"\n", b"\r\n")
    signed = "valid/meal-signed-and-resaved.mepat.xml"
    (SUITE / signed).write_bytes(resaved)
    yield run("meal-signed-and-resaved", ["meal.csv"])
    yield validate("validate/trusted", signed, None, "--trust", PUBLIC)
    yield validate("invalid/other-key", signed, "untrusted", "--trust", "ab" * 32)
    yield validate(
        "invalid/unsigned", "valid/meal-default.mepat.xml", "untrusted", "--trust", PUBLIC
    )
    yield validate("invalid/missing", "invalid/missing.mepat.xml", "file")
    files = {name: (code, broken(plain, name)) for name, (code, _) in BREAKAGES.items()}
    files["changed-after-signing"] = ("signature", resaved.replace(b"Conformance", b"Changed"))
    for name, (code, data) in files.items():
        # newer.mepat.xml is frozen with format 1.0, and is newer only to a reader of that.
        file = f"invalid/{'newer-format' if name == 'newer' else name}.mepat.xml"
        (SUITE / file).write_bytes(data)
        yield validate(f"invalid/{name}", file, code)


if __name__ == "__main__":
    for part in ("valid", "invalid", "inputs"):
        shutil.rmtree(SUITE / part, ignore_errors=True)
        (SUITE / part).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        tests = (
            gum_cases,
            gum_verdict_cases,
            gum_mixing_cases,
            chewing_cases,
            chewing_sensor_cases,
            swallow_cases,
            meal_cases,
        )
        cases = [case for each in tests for case in each(Path(folder))]
        cases += swallow_finder_cases(Path(folder))
        cases += estimator_cases(Path(folder))
    cases += format_cases()
    (SUITE / "cases.json").write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
