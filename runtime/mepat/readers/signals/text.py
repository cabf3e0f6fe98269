"""One channel of a long table, read in blocks so that a week fits in memory.

Polars reads the blocks. Faults raise ValueError.
"""

import csv
import functools
import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from mepat.core import threads
from mepat.readers import limits, tables
from mepat.readers.signals.columns import Channel, oldest_first, sensor_column, time_column, timed
from mepat.readers.signals.layout import (
    COMMENT,
    COMPACT_DATE,
    GROUPED,
    HEAD_CHARACTERS,
    MIDNIGHT,
    MISSING,
    Layout,
    date_form,
    holds_numbers,
    is_moment,
    layout_of,
    number,
)
from mepat.readers.signals.timing import check_size

if TYPE_CHECKING:
    import polars as pl

_BLOCK_CHARACTERS = 1 << 22


def read_table(path: Path, column: str | None, rate: float | None) -> Channel:
    with _open(path) as stream:
        origin = stream.tell()
        layout = layout_of(stream.read(HEAD_CHARACTERS))
        sensor, time = _columns(layout, column)
        source: IO[Any] = stream
        if isinstance(stream, io.TextIOWrapper):
            _check_lines(path, rate if time is None else None)
            if time is not None:
                _check_span(path, stream.encoding, layout, sensor, time)
            if stream.encoding == "utf-8" and stream.newlines in ("\n", "\r\n"):
                source = stream.buffer  # Polars takes these bytes as they are
        source.seek(origin)
        for _ in range(layout.skipped):
            source.readline()
        line = sum(len(cell) + 1 for cell in layout.rows[-1])
        rows = min(path.stat().st_size // line, limits.SIGNAL_SAMPLES)  # a guess
        return _channel(*_samples(source, layout, sensor, time, rows), layout, time)


def _columns(layout: Layout, column: str | None) -> tuple[int, int | None]:
    """Which holds the sensor, and which the time."""
    cells = list(zip(*layout.rows, strict=True))
    first = {
        index: np.array([number(cell) for cell in texts])
        for index, texts in enumerate(cells)
        if holds_numbers(texts) and index != layout.date
    }
    dated = [index for index, texts in enumerate(cells) if is_moment(texts[0])]
    dated = [index for index in dated if index != layout.date]
    time = dated[0] if dated else time_column(layout.names, first)
    sensor = sensor_column(layout.names, [index for index in first if index != time], column)
    if any(re.fullmatch(r"-?\d{3}", cell) for cell in cells[sensor]):
        tables.check_not_thousands(max(cells[sensor], key=len), cells[sensor])
    return sensor, time


def _channel(values: np.ndarray, stamps: np.ndarray, layout: Layout, time: int | None) -> Channel:
    if time is None:
        return Channel(values)
    example = layout.first_time(time)
    if not is_moment(example):
        return timed(values, stamps, layout.names[time])
    stamps -= stamps[:1].copy()
    oldest_first(values, stamps)
    earlier = float(stamps[:1].sum())  # than the first row
    stamps -= earlier
    if dated := date_form(example):
        return Channel(values, stamps, clock=dated[1] + timedelta(seconds=earlier))
    for midnight in np.flatnonzero(np.diff(stamps) < -12 * 3600)[:100]:
        stamps[midnight + 1 :] += 24 * 3600
    return Channel(values, stamps)


def _check_lines(path: Path, rate: float | None) -> None:
    """Refuse too many samples by counting line ends, which takes no memory."""
    most = min(limits.SIGNAL_SAMPLES, limits.SIGNAL_SECONDS * (rate or math.inf))
    if not 0 < 2 * most < path.stat().st_size:
        return
    lines = 0
    with path.open("rb") as stream:
        end = ord("\n" if b"\n" in stream.read(HEAD_CHARACTERS) else "\r")
        while block := stream.read(1 << 20):
            lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == end))
            if lines > most:
                raise ValueError(
                    f"over the limit of {limits.SIGNAL_SAMPLES:,} samples or "
                    f"{limits.SIGNAL_SECONDS // 86400} days. Split it"
                )


def _check_span(path: Path, encoding: str, layout: Layout, sensor: int, time: int) -> None:
    """Refuse too long a recording by the times of its first and last lines."""
    if (size := path.stat().st_size) < _BLOCK_CHARACTERS:
        return
    text = io.StringIO()
    csv.writer(text, delimiter=layout.separator, lineterminator="\n").writerows(layout.rows)
    with path.open("rb") as stream:
        stream.seek(max(size - HEAD_CHARACTERS, 0) // 2 * 2)
        tail = stream.read().decode(encoding, "replace").splitlines()[1:-1]
    ends = io.StringIO(text.getvalue() + "\n".join(tail))
    times = None
    with suppress(ValueError):  # the whole reading will name the fault
        times = _channel(*_samples(ends, layout, sensor, time), layout, time).times
    if times is not None and len(times) > len(layout.rows):
        last = times[len(layout.rows) :]
        step = float(np.ptp(last)) / len(last)
        check_size(float(np.median(last) - times[0]), 1 / step if step else 0)


def _open(path: Path) -> IO[str]:
    """The text, just past any byte order mark."""
    if path.suffix.lower() == ".xlsx":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(row.cells for row in tables.read_rows(path))
        return io.StringIO(text.getvalue())
    with path.open("rb") as binary:
        head = binary.read(HEAD_CHARACTERS)
    if b"\0" in head:  # of the text encodings, only UTF-16 has these
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    else:
        whole_lines = head[: head.rfind(b"\n") + 1] or head
        text_of_head = tables.decode(whole_lines, path)
        encoding = "utf-8" if whole_lines.endswith(text_of_head.encode()) else "cp1252"
    stream = path.open(encoding=encoding, errors="replace")
    if stream.read(1) != "\ufeff":
        stream.seek(0)
    return stream


def _blocks(stream: IO[Any], layout: Layout, kinds: dict[str, Any]) -> Iterator["pl.DataFrame"]:
    """The columns in `kinds` as those types or, in a block where a cell does not fit, as text."""
    import polars as pl

    header = layout.separator.join(str(index) for index in range(len(layout.names))) + "\n"
    read = functools.partial(
        pl.read_csv,
        separator=layout.separator,
        columns=sorted(kinds, key=int),
        infer_schema=False,
        truncate_ragged_lines=True,
    )

    def texts() -> Iterator[tuple[Any, ...]]:
        while block := stream.read(_BLOCK_CHARACTERS):
            yield header, block, stream.readline(HEAD_CHARACTERS)

    def parsed(parts: tuple[Any, ...]) -> "pl.DataFrame":
        data = b"".join(each.encode() if isinstance(each, str) else each for each in parts)
        if not data.isascii():
            data = data.decode(errors="replace").encode()
        if any(ord(mark[0]) in data for mark in COMMENT):
            data = re.sub(rb"(?m)^(#(?!N/A)|%|//).*\n?", b"", data)
        if layout.separator == " ":
            data = re.sub(rb"(?m)^ +| +\r?$|(?<= ) +", b"", data)
        try:
            try:
                return read(data, schema_overrides=kinds, quote_char='"' if b'"' in data else None)
            except pl.exceptions.ComputeError:
                return read(data)
        except pl.exceptions.PolarsError as error:
            cause = str(error).splitlines()[0][:100]
            raise ValueError(f"not a readable table ({cause}). Save it again as CSV") from error

    return threads.in_order(parsed, texts())


def _samples(
    stream: IO[Any], layout: Layout, sensor: int, time: int | None, rows: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The sensor's values and their stamps. Empty rows and rows of text alone are skipped."""
    # With no time column, an empty cell is a missing sample and an empty line is none.
    kinds: dict[str, Any] = {str(sensor): str}
    if time is not None:
        example = layout.first_time(time)
        kinds = {str(sensor): float, str(time): str if is_moment(example) else float}
        kinds |= {} if layout.date is None else {str(layout.date): str}
    values, stamps = _Column(rows), _Column(0 if time is None else rows)
    for block in _blocks(stream, layout, kinds):
        cells = block[str(sensor)]
        numbers, keep = _numbers(cells), cells.is_not_null()
        if time is not None:
            written = block[str(time)]
            if layout.date is not None:
                written = _with_dates(written, block[str(layout.date)])
            moments = _moments(written, example)
            keep = moments.is_finite()
            if not keep.all(ignore_nulls=False):
                keep = keep.fill_null(False)
                _refuse_any(
                    written.filter(~keep & numbers.is_not_null()).cast(str).fill_null(""),
                    layout.names[time],
                    "a time. Write seconds, or dates as 2024-05-31T14:30:00.25",
                )
            stamps.append(moments.filter(keep))
        if numbers.null_count() > cells.null_count():
            unread = cells.filter(keep & numbers.is_null()).drop_nulls().str.strip_chars()
            _refuse_any(
                unread.filter(~unread.str.to_lowercase().is_in(MISSING)),
                layout.names[sensor],
                "a number. Correct it, or leave the cell empty for no data",
            )
        values.append(numbers.filter(keep))
        if values.count > limits.SIGNAL_SAMPLES:
            raise ValueError(f"over the limit of {limits.SIGNAL_SAMPLES:,} samples. Split it")
    found, times = values.room[: values.count], stamps.room[: stamps.count]
    if len(times) > 1 and times[-1] < times[-2] and np.isnan(found[-1]):
        return found[:-1], times[:-1]  # the logger stopped in the middle of a line
    return found, times


class _Column:
    """Numbers gathered block by block. Room that is never written to costs no memory."""

    def __init__(self, room: int) -> None:
        self.room, self.count = np.empty(room), 0

    def append(self, numbers: "pl.Series") -> None:
        if (needed := self.count + len(numbers)) > len(self.room):
            self.room.resize(needed * 5 // 4, refcheck=False)
        for chunk in numbers.get_chunks():
            self.room[self.count :][: len(chunk)] = chunk.to_numpy()
            self.count += len(chunk)


def _refuse_any(cells: "pl.Series", name: str, expected: str) -> None:
    if len(cells):
        raise ValueError(f"'{cells[0][:40]}' in column '{name}' is not {expected}")


def _numbers(texts: "pl.Series") -> "pl.Series":
    numbers = texts.cast(float, strict=False)
    if numbers.null_count() == texts.null_count():
        return numbers
    texts = texts.str.strip_chars(' \t\xa0"')
    numbers = texts.str.replace_many([",", "−"], [".", "-"]).cast(float, strict=False)
    if numbers.null_count() == texts.null_count():
        return numbers
    for pattern, mark in GROUPED.items():
        texts = texts.str.replace_all(mark, "").zip_with(texts.str.contains(pattern), texts)
    return texts.str.replace_many([",", "−"], [".", "-"]).cast(float, strict=False)


def _with_dates(times: "pl.Series", dates: "pl.Series") -> "pl.Series":
    dates = dates.fill_null("").str.strip_chars().str.replace(MIDNIGHT, "")
    return dates.str.replace(COMPACT_DATE, "${1}-${2}-${3}") + " " + times.str.strip_chars()


def _moments(texts: "pl.Series", example: str) -> "pl.Series":
    """Dates and times of day as seconds, and numbers as they are; null where unreadable."""
    if not is_moment(example):
        return _numbers(texts)
    texts = texts.str.strip_chars().str.replace(",", ".", literal=True)
    if not (dated := date_form(example)):
        return texts.str.to_time("%H:%M:%S%.f", strict=False).cast(int) / 1e9
    form = f"{dated[0]}%H:%M:%S%.f{'%#z' if dated[1].tzinfo else ''}"
    return texts.str.to_datetime(form, time_unit="us", strict=False, cache=False).cast(int) / 1e6
