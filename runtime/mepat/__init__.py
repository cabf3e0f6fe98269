"""Run a calibrated test of chewing or swallowing from its bundle.

    import mepat
    [result] = mepat.load("blue.mepat.xml").run("scan.jpg", strokes=20)

This is research software, not a certified medical device.
"""

import importlib
from typing import Any

# Each name is imported when it is first used, so that a command pays only for its own work.
_NAMES = {
    "mepat.api": ("CalibratedTest", "load", "measure", "validate"),
    "mepat.results": ("Result",),
    "mepat.clusters": ("cluster",),
    "mepat.studies.api": ("compare", "export_fhir", "export_methods", "export_table"),
    "mepat.sharing.keys": ("keygen",),
    "mepat.sharing.signing": ("sign",),
    "mepat.sharing.catalogue": ("publish",),
    "mepat.sharing.fetching": ("pull",),
    "mepat.sharing.differences": ("diff",),
    "mepat_protocol.errors": ("InvalidBundle", "MepatError", "Refusal", "WrongCall"),
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = [*_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'mepat' has no attribute '{name}'")
    return getattr(importlib.import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
