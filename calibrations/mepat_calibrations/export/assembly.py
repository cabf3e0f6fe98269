"""From a calibration's findings and the lab's facts to a bundle that has passed every check."""

import datetime
import hashlib
import uuid
from dataclasses import replace

from mepat.core.loading import checked_bundle
from mepat.core.self_tests import make_self_test
from mepat.readers.study import Study
from mepat_calibrations.interface import study_form
from mepat_calibrations.interface.calibration import Calibration, Findings
from mepat_protocol.bundle import Bundle, Settings
from mepat_protocol.write import write_bundle
from mepat_schema import FORMAT


def assemble(calibration: Calibration, method: str, findings: Findings, study: Study) -> Bundle:
    """A bundle with its marks and self-tests, but as yet no UID or date."""
    performance, detector = findings.performance, findings.recipe.detector
    if findings.unmet:
        statement = " ".join([performance.proof.statement, *findings.unmet])
        performance = replace(performance, proof=replace(performance.proof, statement=statement))
    own = {"personal": findings.personal, "unproven": findings.unmet or not performance.proof.holds}
    marks = [name for name, holds in own.items() if holds]
    marks += detector.about.marks if detector else ()
    bundle = Bundle(
        test=calibration.name,
        method=method,
        uid="",
        created="",
        about=study_form.about(study, calibration, **dict.fromkeys(marks, True)),
        food_or_sensor=study_form.facts(study, calibration, "food_or_sensor"),
        settings=Settings(
            study_form.procedure(study),
            {**study_form.facts(study, calibration, "acquisition"), **findings.acquisition},
            study_form.facts(study, calibration, "population"),
        ),
        recipe=findings.recipe,
        classifier=findings.classifier,
        operator=study_form.operator(study, calibration),
        performance=performance,
        self_tests=(),
    )
    return replace(bundle, self_tests=tuple(make_self_test(bundle, r) for r in findings.self_tests))


def finalise(bundle: Bundle) -> tuple[Bundle, bytes]:
    """The bundle with today's date and a UID of its content, as it loads, and its file."""
    bundle = replace(bundle, format=FORMAT)  # also where it was adapted from an older one
    content = hashlib.sha256(write_bundle(replace(bundle, uid="", created=""))).hexdigest()
    uid = str(uuid.uuid5(uuid.NAMESPACE_OID, content))
    data = write_bundle(replace(bundle, uid=uid, created=datetime.date.today().isoformat()))
    return checked_bundle(data), data
