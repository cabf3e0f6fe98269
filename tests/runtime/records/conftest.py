import pytest

from mepat import Records


@pytest.fixture
def records(tmp_path):
    with Records(tmp_path / "records") as opened:
        yield opened
