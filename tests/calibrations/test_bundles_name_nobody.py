import base64
import csv
import re
from contextlib import suppress
from pathlib import PurePath

import pytest

from mepat.core.pipeline import pipeline_of
from mepat.core.registry import built_in_tests


@pytest.mark.parametrize("test", built_in_tests())
def test_a_bundle_holds_no_subject_file_name_or_path(demos, test):
    folder = demos(test)
    rows = list(csv.DictReader((folder / "samples.csv").read_text(encoding="utf-8").splitlines()))
    columns = [column.name for column in pipeline_of(test).columns if column.kind == "file"]
    files = [PurePath(row[name]) for row in rows for name in columns if row.get(name)]
    assert files
    # The one person of the swallow demo is called "generated", as is every demo's mark.
    private = {row["subject"] for row in rows} - {"generated"}
    private |= {folder.name, "samples.csv", *(file.stem for file in files)}
    private |= {f"{file.parent}/" for file in files if file.parent.name}

    content = (folder / f"{test}.mepat.xml").read_bytes()
    for encoded in re.findall(rb">([A-Za-z0-9+/=\s]{64,})<", content):
        content = content.replace(encoded, b" ")
        with suppress(ValueError):  # models and arrays; their bytes may spell a short id by chance
            content += b" ".join(re.findall(rb"[ -~]{8,}", base64.b64decode(encoded)))
    found = [name for name in private if re.search(rb"\b" + re.escape(name.encode()), content)]
    assert found == []
