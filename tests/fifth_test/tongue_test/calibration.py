from functools import partial

import numpy as np

from mepat.core.engine import units_of
from mepat_calibrations.export.formulas import stage
from mepat_calibrations.interface.calibration import Calibration, Demo, Evaluation, Findings
from mepat_calibrations.interface.transfer import Check, TransferRules
from mepat_calibrations.validation.baselines import baseline_answers, constant
from mepat_calibrations.validation.cross_validation import cross_validate, exported_scores
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.metrics import with_intervals
from mepat_calibrations.validation.significance import sign_flip
from mepat_protocol.bundle import Classifier, Performance
from tongue_test.pipeline import PRESSURE, RECIPE

KPA_PER_UNIT, KPA_AT_ZERO = 0.5, 10  # of the generated sensor


def write_press(path, peak):
    rows = (f"{t / 50},{peak * np.sin(np.pi * t / 100):.3f}\n" for t in range(101))
    path.write_text("time,sensor\n" + "".join(rows))
    return path


def peaks(case):
    return units_of("tongue", case, RECIPE)


def dataset_of(cases, work):
    kept, rows = zip(*work.each_case(peaks, cases), strict=True)
    truth, people = ([case[name] for case in kept] for name in ("gauge", "subject"))
    return Dataset.of(RECIPE.features, rows, truth, people)


def fit(rows, through_zero):
    design = np.column_stack([rows.features, np.full(len(rows), not through_zero)])
    slope, intercept = np.linalg.lstsq(design, rows.truth)[0]
    line = stage("line", rows.names, ["pressure"], lambda x: x * slope + intercept)
    return Classifier((line,), PRESSURE())


def performance(scheme, rows, answers):
    plain = baseline_answers(constant(np.median), rows, rows.folds())
    errors = [abs(each - rows.truth) for each in (answers["pressure"], plain)]
    own, baseline = (
        with_intervals(lambda drawn, each=each: {"mae": each[drawn].mean()}, rows.people)
        for each in errors
    )
    counts, significance = {"people": rows.people_count}, sign_flip(*errors, rows.people)
    return Performance(scheme, counts, own, {"constant": baseline}, significance)


def checks(bundle, found, margin):
    return [Check.of("mae", found, found.counts["people"], 0, None, 50 * margin)]


class TongueCalibration(Calibration):
    name = "tongue"
    sheet_header = ("subject", "press", "gauge")
    food_or_sensor = {"bulb": "its make"}
    procedure = ("Press the bulb against the palate.",)
    promised = ("mae",)
    transfer = TransferRules(0.1, "an error of {margin} of 50 kPa", checks, "Calibrate it here.")

    def calibrate(self, cases, work):
        rows = dataset_of(cases, work)
        method = partial(fit, through_zero=work.options.get("through_zero"))
        held_out = cross_validate(method, rows, rows.folds(), refit=True)
        found = performance("Each person left out", rows, held_out.answers)
        return Findings(RECIPE, held_out.final, found, [{"signal": np.array([0.0, 80, 0])}])

    def evaluate(self, bundle, cases, work):
        rows = dataset_of(cases, work)
        answers = exported_scores(bundle.classifier, rows)
        return Evaluation(performance("Local people", rows, answers))

    def generate(self, folder, seed):
        rng, rows = np.random.default_rng(seed), ["subject,press,gauge"]
        folder.mkdir(parents=True, exist_ok=True)
        for person, peak in enumerate(np.linspace(30, 130, 10)):
            write_press(folder / f"{person}.csv", peak + rng.normal(0, 0.3))
            rows.append(f"P{person},{person}.csv,{KPA_AT_ZERO + KPA_PER_UNIT * peak:.2f}")
        (folder / "samples.csv").write_text("\n".join(rows))
        return Demo(folder / "samples.csv", [write_press(folder / "patient.csv", 60)])


CALIBRATION = TongueCalibration()
