"""Tables as a home-made logger leaves them: a separator after every value, or a power cut."""

import pytest

from mepat.readers.signals import read_signal
from mepat_protocol.errors import Refusal

VALUES = [index * 7 % 100 + 0.5 for index in range(30_000)]
ROWS = [f"{index * 10},{value}" for index, value in enumerate(VALUES)]


@pytest.mark.parametrize("mark", [",", ";", "\t"])
@pytest.mark.parametrize("header", ["time_ms,jaw", "time_ms,jaw,", "time,jaw\nms,mV"])
def test_a_separator_that_ends_every_row_makes_no_column(tmp_path, header, mark):
    path = tmp_path / "log.csv"
    path.write_text("\n".join([header, *(f"{row}," for row in ROWS)]).replace(",", mark))
    signal = read_signal(path)
    assert (signal.column, signal.rate, signal.values.tolist()) == ("jaw", 100, VALUES)


def test_a_named_last_column_may_start_empty(tmp_path):
    path = tmp_path / "log.csv"
    late = [f"{row},{1 if index >= 1000 else ''}" for index, row in enumerate(ROWS)]
    path.write_text("\n".join(["time_ms,jaw,belt", *late]))
    assert read_signal(path, column="belt").values[1000:].tolist() == [1] * 29_000


def test_decimal_commas_between_commas_are_still_refused(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("\n".join(["time_ms,jaw", *(f"{row.replace('.', ',')}," for row in ROWS)]))
    with pytest.raises(Refusal, match="the header has 2 columns and the rows have 4"):
        read_signal(path)


@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize("zeros", [300, 600_000])
def test_zero_bytes_that_a_power_cut_left_at_the_end_are_no_samples(tmp_path, end, zeros):
    path = tmp_path / "log.csv"
    path.write_text("\n".join(["jaw", *map(str, VALUES)]) + end + "\0" * zeros)
    assert read_signal(path, rate=100).values.tolist() == VALUES


def test_zero_bytes_among_the_samples_are_refused(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("\n".join(["jaw", *map(str, VALUES), "\0" * 300, "1.5"]))
    with pytest.raises(Refusal, match="is not a number"):
        read_signal(path, rate=100)
