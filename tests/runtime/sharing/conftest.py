from dataclasses import replace

import pytest

from mepat_protocol.read import read_bundle
from mepat_protocol.write import write_bundle


@pytest.fixture
def variant(demos, tmp_path):
    """Saves the meal demo's bundle, with another UID or other entries under `about`."""
    bundle = read_bundle((demos("meal") / "meal.mepat.xml").read_bytes())

    def save(name="a", uid=bundle.uid, **about):
        path = tmp_path / f"{name}.mepat.xml"
        path.write_bytes(
            write_bundle(replace(bundle, uid=uid, about=replace(bundle.about, **about)))
        )
        return path

    return save


@pytest.fixture
def keys(cli, tmp_path):
    """The stems of two labs' key files."""
    for name in ("ours", "theirs"):
        assert cli("keygen", tmp_path / name).code == 0
    return tmp_path / "ours", tmp_path / "theirs"
