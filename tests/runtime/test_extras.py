"""A library that will not load is named, with the command that mends it."""

import importlib
import sys

import pytest

from mepat.core.extras import explaining_imports
from mepat.readers.signals import read_signal
from mepat_protocol.errors import MepatError, Refusal


def message(module):
    with pytest.raises(MepatError) as caught, explaining_imports():
        importlib.import_module(module)
    assert caught.value.code == "missing-library"
    return str(caught.value)


@pytest.mark.parametrize(
    ("module", "command"),
    [("pandas", 'pip install ".[analysis]"'), ("cv2", "reinstall opencv-python-headless")],
)
def test_an_absent_library(monkeypatch, module, command):
    monkeypatch.setitem(sys.modules, module, None)
    assert message(module).endswith(command)


def test_a_missing_dll(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text(
        "raise ImportError('DLL load failed while importing state', name='state')"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    assert "onnxruntime cannot be loaded" in message("onnxruntime")
    assert "Visual C++" in message("onnxruntime")


def test_a_matlab_file_without_scipy_costs_only_its_own_line(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.io", None)
    (tmp_path / "a.mat").write_bytes(b"MATLAB")
    with pytest.raises(Refusal, match=r"a\.mat: .*'analysis' extra"):
        read_signal(tmp_path / "a.mat")
