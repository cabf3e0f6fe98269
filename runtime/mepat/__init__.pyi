from .api import CalibratedTest, load, measure, validate
from .clusters import cluster
from .errors import InvalidBundle, MepatError, Refusal, WrongCall
from .results import Result
from .sharing.catalogue import publish
from .sharing.differences import diff
from .sharing.fetching import pull
from .sharing.keys import keygen
from .sharing.signing import sign
from .studies.api import compare, export_fhir, export_methods, export_table

__all__ = [
    "CalibratedTest",
    "InvalidBundle",
    "MepatError",
    "Refusal",
    "Result",
    "WrongCall",
    "cluster",
    "compare",
    "diff",
    "export_fhir",
    "export_methods",
    "export_table",
    "keygen",
    "load",
    "measure",
    "publish",
    "pull",
    "sign",
    "validate",
]
