"""A lab's own scikit-learn estimator, as `calibrate` is given it."""

import difflib
import runpy
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mepat_protocol.errors import WrongCall

METHOD = "estimator"  # what its bundle states as the method
DEFAULT_METHOD = "default_method"  # the baseline that stands beside it


@dataclass(frozen=True)
class Estimator:
    """An estimator or pipeline, which is only ever fitted as a copy, and its features' names."""

    model: Any
    features: tuple[str, ...] | None = None  # None: those that the default method starts from
    seed: int = 0  # for each `random_state` that is not set

    def __str__(self) -> str:
        """The classes of its steps. Its settings could name a path or a person, so are left out."""
        steps = [step for _, step in getattr(self.model, "steps", [("", self.model)])]
        return " then ".join(type(step).__name__ for step in steps if hasattr(step, "fit"))

    @property
    def classifies(self) -> bool:
        """Whether it is a classifier; else it is a regressor."""
        from sklearn.base import is_classifier

        return is_classifier(self.model)

    def require(self, *, classifier: bool, of: str) -> None:
        """Raise WrongCall unless it is the kind that the test needs to predict `of`."""
        if self.classifies != classifier:
            kinds = ("a regressor, such as Ridge", "a classifier, such as LogisticRegression")
            raise WrongCall(
                f"{self} cannot predict {of}.", f"End {{estimator}} with {kinds[classifier]}."
            )

    def chosen(self, known: Sequence[str], default: Sequence[str] | None = None) -> tuple[str, ...]:
        """Its features, all among `known`, or WrongCall. If none were named, `default` or all."""
        for name in self.features or ():
            if name not in known:
                close = difflib.get_close_matches(name, known, 1)
                raise WrongCall(
                    f"This study has no feature '{name}'."
                    + "".join(f" Did you mean {each}?" for each in close),
                    f"Choose {{features}} from: {', '.join(known)}.",
                )
        return self.features or tuple(default or known)


def requested_estimator(
    given: object, features: str | Sequence[str] | None, seed: int
) -> Estimator | None:
    """What `estimator` (an object, or "FILE.py:NAME") and `features` ask for; None if nothing."""
    if given is None:
        if features is not None:
            raise WrongCall(
                "mepat's own methods choose their features.",
                "Add {estimator}, or leave out {features}.",
            )
        return None
    model = _from_file(str(given)) if isinstance(given, str | Path) else given
    if not _predicts(model):
        what = f"The class {model.__name__}" if isinstance(model, type) else type(model).__name__
        raise WrongCall(
            f"{what} is not a scikit-learn regressor or classifier.",
            "Give as {estimator} an object such as Ridge(), or a pipeline that ends with one.",
        )
    return Estimator(model, None if features is None else _names(features), seed)


def estimators_of(model: Any) -> dict[str, Any]:
    """The estimator that a test's model has `exported`, by its first stage's name; else nothing."""
    if not hasattr(model, "exported"):
        return {}
    return {getattr(model, "classifier", model).stages[0].name: model.exported}


def source_file(given: object) -> Path | None:
    """The FILE of "FILE.py:NAME"; None for an estimator that was given as an object."""
    return Path(str(given).rpartition(":")[0]) if isinstance(given, str | Path) else None


def _predicts(model: object) -> bool:
    from sklearn.base import BaseEstimator, is_classifier, is_regressor
    from sklearn.pipeline import Pipeline

    last = model[-1] if isinstance(model, Pipeline) and model.steps else model
    return isinstance(last, BaseEstimator) and (is_classifier(last) or is_regressor(last))


def _names(features: str | Sequence[str]) -> tuple[str, ...]:
    texts = [features] if isinstance(features, str) else features
    names = [name for text in texts for name in str(text).replace(",", " ").split()]
    if not names:
        raise WrongCall("No feature is named.", "Name some in {features}, or leave it out.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise WrongCall(f"The feature '{twice[0]}' is named twice.", "Keep one in {features}.")
    return tuple(names)


def _from_file(given: str) -> object:
    """Run the lab's own file as Python would, with its folder importable, and take the name."""
    file, _, name = given.rpartition(":")
    if not (file and name.isidentifier()):
        raise WrongCall(
            f"'{given}' does not say which object of which file is the estimator.",
            "Give {estimator} as FILE.py:NAME, such as model.py:pipeline.",
        )
    if not Path(file).is_file():
        raise WrongCall(f"{file}: there is no such file.", "Check the path in {estimator}.")
    folder = str(Path(file).resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)  # it stays, for the workers that unpickle the estimator
    try:
        with redirect_stdout(sys.stderr):  # what it prints is no part of the JSON
            defined = runpy.run_path(file)
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        place = f"{file}, line {frames[-1].lineno}" if frames else file
        cause = f"{place}: {type(error).__name__}: {error}."
        raise WrongCall(cause, "Mend the file, so that Python can run it.") from error
    if name not in defined:
        found = ", ".join(each for each, value in defined.items() if _predicts(value)) or "none"
        raise WrongCall(
            f"{file} defines no '{name}'. Its estimators are: {found}.",
            "Name one after the colon in {estimator}.",
        )
    return defined[name]
