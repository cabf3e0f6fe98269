"""Running a cascade's ONNX stages on the CPU."""

import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mepat_protocol.bundle import Stage
from mepat_protocol.errors import Refusal
from mepat_protocol.graph import INPUT, OUTPUT

BLOCK_ROWS = 512  # with the limit on a model's columns, this bounds its memory
LARGE_MODEL_BYTES = 200_000  # a forest's session takes many times its bytes, so few are kept


def score(stages: Iterable[Stage], features: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Every stage's scores by name, one value for each unit."""
    scores = {}
    for stage in stages:
        columns, session = [features[name] for name in stage.inputs], _session(stage.onnx)
        matrix = np.empty((len(columns[0]), len(stage.outputs)))
        for start in range(0, len(matrix), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            rows = np.array([column[block] for column in columns], np.float64).T.copy()
            _require_finite(rows, stage.inputs, "feature")
            [matrix[block]] = session.run([OUTPUT], {INPUT: rows})
        _require_finite(matrix, stage.outputs, "score")
        scores.update(by_name(stage.outputs, matrix))
    return scores


def by_name(names: Iterable[str], matrix: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The columns of `matrix`."""
    return dict(zip(names, matrix.T, strict=True))


def _require_finite(matrix: NDArray[Any], names: tuple[str, ...], kind: str) -> None:
    finite = np.isfinite(matrix)
    if not finite.all():
        name = names[int(finite.all(axis=0).argmin())]
        raise Refusal(
            f"the {kind} {name} has no finite value, so this input is unlike the calibration's.",
            "Check the input and record it again.",
            code="outside-domain",
        )


def _session(model: bytes) -> Any:
    return (_kept_large if len(model) > LARGE_MODEL_BYTES else _kept_small)(model)


def _new_session(model: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library is first imported
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The graph runs as written: rewrites differ between versions, and would fold its constants.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


_kept_small = functools.lru_cache(maxsize=128)(_new_session)
_kept_large = functools.lru_cache(maxsize=4)(_new_session)
