"""No figure that a bundle reports rests on a model that has seen the person it answers for."""

from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

import joblib
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mepat.core import models
from mepat_calibrations.api import adapt, calibrate
from mepat_calibrations.chewing import default as chewing_default
from mepat_calibrations.chewing import simulate as chewing
from mepat_calibrations.gum import simulate as gum
from mepat_calibrations.meal import simulate as meal
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.swallow import simulate as swallow
from mepat_calibrations.swallow import sounds
from mepat_calibrations.validation import cross_validation
from mepat_calibrations.validation.dataset import Dataset


def gum_sheet(folder, people):
    return gum.write_study(folder, gum.Gum(dpi=150), people=people, strokes=(5, 20), seed=3)


def chewing_sheet(folder, people):
    return chewing.write_study(folder, 0, people)


def swallow_sheet(folder, people):
    rng = np.random.default_rng(0)
    everyone = {f"p{number}": sounds.person(rng, contrast=2) for number in range(people)}
    return swallow.write_clips(folder, rng, everyone, each=3)


def meal_sheet(folder, people):
    return meal.write_study(folder, generate_meals(0, people, size=15), 0, signals=False)


# How to generate a study, of how many people, and the figures that people read first.
STUDIES = {
    "gum": (gum_sheet, 5, ["mae", "class_mae"]),
    "chewing": (chewing_sheet, 3, ["balanced_accuracy", "f1", "count_error"]),
    "swallow": (swallow_sheet, 4, ["accuracy"]),
    "meal": (meal_sheet, 6, ["mass_mape", "energy_mape"]),
    "adapt": (gum_sheet, 8, ["mae", "class_mae"]),
}
METHODS = ("default", "paper", "estimator")


def two_sheets(sheet):
    """Without the last person; and with that person's files and labels in place of the first's."""
    header, *rows = sheet.read_text().splitlines()
    people = {}
    for row in rows:
        people.setdefault(row.split(",")[0], []).append(row)
    first, *others, last = people.values()
    for name, own in (("one.csv", first), ("other.csv", last)):
        sheet.with_name(name).write_text("\n".join(sum(others, [header, *own])))
        yield sheet.with_name(name)


@dataclass
class Watch:
    """Stands in for one outer fold's work. A fit's own inner folds pass through."""

    real: object = cross_validation._fit_and_predict
    models: list = field(default_factory=list)
    for_first_person: list = field(default_factory=list)  # each model, and the ONNX that was run
    earlier_models: list = field(default_factory=list)  # if given, they answer, for the wrong rows
    running: list | None = None
    inside: bool = False

    def fold(self, fold, fit, dataset, predict):
        if self.inside:
            return self.real(fold, fit, dataset, predict)

        def watched_predict(model, rows):
            is_baseline = isinstance(model, Dataset)  # which keeps its training rows
            self.running = [joblib.hash((model.features, model.truth) if is_baseline else model)]
            answers = predict(model, rows)
            if 0 in rows.people:
                self.for_first_person.append(self.running)
            self.running = None
            return answers

        self.inside = True
        own_fit = (lambda _: self.earlier_models.pop(0)) if self.earlier_models else fit
        model, answers = self.real(fold, own_fit, dataset, watched_predict)
        self.inside = False
        self.models.append(model)
        return model, answers

    def session(self, real, onnx, *, garbled):
        if self.running is None:
            return real(onnx)
        self.running.append(joblib.hash(onnx))
        if garbled:
            return SimpleNamespace(run=lambda *given: [real(onnx).run(*given)[0][::-1]])
        return real(onnx)


def watched(workflow, sheet, earlier_models=()):
    watch = Watch(earlier_models=list(earlier_models))
    session = partial(watch.session, models._session, garbled=bool(earlier_models))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cross_validation, "_fit_and_predict", watch.fold)
        patch.setattr(models, "_session", session)
        patch.setattr(chewing_default, "GENERATED_PEOPLE", 12)  # for speed
        output = sheet.with_suffix(".mepat.xml")
        return workflow(sheet, output, keep_unproven=True, force=True, jobs=1), watch


@pytest.mark.parametrize(
    ("test", "method"),
    [
        *((t, m) for t in ("gum", "chewing", "swallow", "meal") for m in METHODS),
        ("adapt", "default"),
    ],
)
def test_figures_come_from_models_that_never_saw_the_person(test, method, tmp_path, request):
    generate, people, headline = STUDIES[test]
    one, other = two_sheets(generate(tmp_path, people + 1))
    workflow = partial(calibrate, test, method=method)
    if method == "estimator":
        model = Ridge() if test in ("gum", "meal") else LogisticRegression()
        workflow = partial(calibrate, test, estimator=make_pipeline(StandardScaler(), model))
    if test == "adapt":
        workflow = partial(adapt, request.getfixturevalue("gum_bundle"), eligible=True)

    outcome, watch = watched(workflow, one)
    changed, watch_changed = watched(workflow, other)
    assert changed.bundle.classifier.stages != outcome.bundle.classifier.stages
    assert any(len(each) > 1 for each in watch.for_first_person), "no exported model answered"
    assert watch_changed.for_first_person == watch.for_first_person, "the person changed the model"

    garbled, _ = watched(workflow, one, watch.models)
    assert garbled.bundle.classifier.stages == outcome.bundle.classifier.stages
    for name in headline:
        assert garbled.performance.figures[name].value != outcome.performance.figures[name].value, (
            f"{name} does not come from the held-out answers"
        )
