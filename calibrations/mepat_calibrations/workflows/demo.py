"""A whole study on generated data: calibrate, check the bundle, and run it on a new patient."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mepat
from mepat.batches.batch import batch_of
from mepat.batches.destinations import Destinations
from mepat.clinic.views.view import side_file_makers
from mepat.core.assay import PICTURES, assay_of
from mepat.core.files import write_file
from mepat.core.options import AnyPath
from mepat_calibrations.interface.calibration import calibration_of
from mepat_calibrations.interface.study_form import study_text
from mepat_calibrations.workflows.calibrate import calibrate
from mepat_calibrations.workflows.outcome import Outcome
from mepat_protocol.errors import MepatError

NOBODY = "nobody: the data are generated"


@dataclass(frozen=True)
class Demonstration:
    """The calibration on the generated study, and its results for the generated patient."""

    outcome: Outcome
    results: list[mepat.Result]
    trial_sheet: Path | None = None


def demo(
    test: str = "gum",
    folder: AnyPath | None = None,
    *,
    seed: int = 0,
    jobs: int | None = None,
    force: bool = False,
    trial: bool = False,
) -> Demonstration:
    """Generate a study, calibrate on it and run the bundle.

    Everything is written into `folder`, by default mepat-demo/TEST. With `trial`, its folder
    trial/ gets the inputs and sheet of a generated trial of two arms too.
    """
    calibration = calibration_of(test)
    folder = Path("mepat-demo", test) if folder is None else Path(folder)
    if folder.exists() and any(folder.iterdir()) and not force:
        raise MepatError(
            f"{folder} is not empty.", "Choose another folder with -o, or add {force}."
        )
    trial_sheet = calibration.generate_trial(folder / "trial", seed) if trial else None
    folder.mkdir(parents=True, exist_ok=True)
    generated = calibration.generate(folder, seed)
    header, *rows = generated.sheet.read_text(encoding="utf-8").splitlines()
    write_file(generated.sheet, "".join([f"{header},generated\n", *(f"{row},1\n" for row in rows)]))
    filled: dict[str, dict[str, Any]] = {
        "about": {
            "title": f"Demonstration of the {test} test",
            "intended_use": "Trying out mepat. Not for use on people.",
            "licence": "CC0-1.0",
            "citation": f"mepat demo {test} --seed {seed}",
            "generated": True,
        },
        "food_or_sensor": dict.fromkeys(calibration.food_or_sensor, "generated"),
        "procedure": {"steps": calibration.procedure},
        "acquisition": {"device": "mepat's generator"},
        "population": {"reference": NOBODY, "eligibility": NOBODY},
        "operator": {"name": "mepat demo", "institution": "none"},
    }
    for section, entries in generated.study.items():
        filled[section] = {**filled.get(section, {}), **entries}
    study, path = folder / "study.toml", folder / f"{test}.mepat.xml"
    write_file(study, study_text(calibration, filled))
    settings: dict[str, Any] = {"seed": seed, "jobs": jobs, **generated.calibrate_options}
    outcome = calibrate(
        test,
        generated.sheet,
        path,
        study=study,
        keep_unproven=True,
        cache=False,
        force=True,
        **settings,
    )
    batch = batch_of(mepat.load(path).bundle, generated.inputs, None, dict(generated.run_options))
    folders = (
        {PICTURES.name: folder / PICTURES.name} if PICTURES in assay_of(test).side_files else {}
    )
    destinations = Destinations(folder / "results.csv", folders, (), force=True)
    results = destinations.deliver(batch, jobs, side_file_makers(test, folders))
    return Demonstration(outcome, list(results), trial_sheet)
