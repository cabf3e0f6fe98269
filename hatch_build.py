"""Puts the conformance suite into the wheel as one zip, which takes half the room."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackSuite(BuildHookInterface):
    """An editable install needs no copy, since it reads spec/conformance itself."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = Path(tempfile.mkdtemp())
        if version != "editable":
            suite = Path(self.root, "spec", "conformance")
            packed = shutil.make_archive(str(self.folder / "conformance"), "zip", suite)
            build_data["force_include"][packed] = "mepat_schema/conformance.zip"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder)
