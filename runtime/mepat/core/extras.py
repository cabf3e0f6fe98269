"""The optional parts of the distribution, and the one message for a library that will not load."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from mepat_protocol.errors import MepatError

# The top-level modules of each extra in pyproject.toml.
MODULES = {
    "analysis": ("matplotlib", "scipy", "pandas"),
    "calibrate": ("sklearn", "onnx", "skl2onnx"),
    "app": ("platformdirs", "starlette", "uvicorn"),
    "pdf": ("pypdfium2",),
    "cluster": ("distributed", "threadpoolctl"),
    "m4a": ("av",),
}
_PACKAGES = {
    "cv2": "opencv-python-headless",
    "PIL": "pillow",
    "pi_heif": "pi-heif",
    "pympi": "pympi-ling",
    "sklearn": "scikit-learn",
    "google": "protobuf",
}
_CODE = "missing-library"


def is_library_fault(error: Exception) -> bool:
    """Whether a library is missing or would not load, which is no input's or bundle's fault."""
    if isinstance(error, OSError):  # as from a module that opens its DLL when it is imported
        return _module_being_imported(error) is not None
    return isinstance(error, ImportError) or getattr(error, "code", None) == _CODE


def missing_library(error: ImportError | OSError) -> MepatError:
    """What a failed import means to a user, with the command that mends it."""
    module = _failed_module(error)
    extra = next((name for name, modules in MODULES.items() if module in modules), None)
    if isinstance(error, ModuleNotFoundError) and extra:
        cause = f"This needs {module}, which comes with mepat's '{extra}' extra."
        return MepatError(cause, f"In mepat's source folder, run: {_install(extra)}", code=_CODE)
    package = _PACKAGES.get(module, module)
    if "DLL load failed" in str(error):
        remedy = (
            "It needs Microsoft's Visual C++ runtime. "
            "Run: winget install Microsoft.VCRedist.2015+.x64"
        )
    else:
        remedy = f"Run: pip install --force-reinstall {package}"
    reason = str(error).strip().partition("\n")[0].rstrip(".")
    return MepatError(f"The library {package} cannot be loaded ({reason}).", remedy, code=_CODE)


def require_extra(extra: str) -> None:
    """Raise MepatError, before any work starts, unless the extra is installed."""
    if not all(find_spec(module) for module in MODULES[extra]):
        remedy = f"In mepat's source folder, run: {_install(extra)}"
        raise MepatError(f"This needs mepat's '{extra}' extra.", remedy, code=_CODE)


@contextmanager
def explaining_imports(kind: type[MepatError] = MepatError) -> Iterator[None]:
    """Raise a failed import as `missing_library` words it. Also serves as a decorator.

    Pass Refusal as `kind` where only one input needs the library, so that its batch goes on.
    """
    try:
        yield
    except (ImportError, OSError) as error:
        if not is_library_fault(error):
            raise
        found = missing_library(error)
        raise kind(found.cause, found.remedy, code=found.code) from error


def _install(extra: str) -> str:
    return f'pip install ".[{extra}]"'


def _failed_module(error: ImportError | OSError) -> str:
    """The top-level module that is absent, or whose own files would not load."""
    broken = None if isinstance(error, ModuleNotFoundError) else _module_being_imported(error)
    return broken or (getattr(error, "name", None) or "mepat").partition(".")[0]


def _module_being_imported(error: Exception) -> str | None:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        name = frame.f_globals.get("__name__", "").partition(".")[0]
        if frame.f_code.co_name == "<module>" and not name.startswith(("mepat", "__main__")):
            return name
    return None
