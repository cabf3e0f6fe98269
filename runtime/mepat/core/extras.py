"""The optional parts of the distribution, and what to say when one is missing."""

from importlib.util import find_spec

from mepat_protocol.errors import MepatError

MODULES = {
    "calibrate": ("sklearn", "onnx"),
    "app": ("starlette", "uvicorn", "python_multipart"),
    "cluster": ("distributed", "threadpoolctl"),
}


def require_extra(extra: str) -> None:
    if not all(find_spec(module) for module in MODULES[extra]):
        raise MepatError(
            f"This needs mepat's '{extra}' extra. In mepat's source folder, run: "
            f'pip install ".[{extra}]"'
        )
