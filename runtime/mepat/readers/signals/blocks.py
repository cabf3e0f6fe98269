"""The samples below a long table's header, read in blocks so that a week fits in memory.

Each block goes to the quickest parser that can read it: orjson for nothing but numbers,
`numpy.loadtxt` for dates, quotes and gaps, and the csv module, cell by cell, for anything else.
"""

import csv
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import IO

import numpy as np
import orjson

from mepat.readers import limits
from mepat.readers.dates import column_seconds
from mepat.readers.refusals import bad_time, over_limit
from mepat.readers.signals.layout import (
    COMMENT,
    HEAD_CHARACTERS,
    MISSING,
    Layout,
    is_moment,
    number,
)
from mepat_protocol.errors import Refusal

BLOCK_CHARACTERS = 1 << 18  # small enough to stay in the cache
_MOST_UNWANTED = 3  # columns besides the sensors'; with more it is quicker to skip than to parse
_MOMENT = "S48"  # longer than any date with its time and zone
_COMMENT_LINE = re.compile(r"\n(?:#(?!N/A|[A-Z/0]+[!?])|%|//).*")  # and not #DIV/0!

Samples = list[np.ndarray]  # each sensor's values, then their stamps, which may be none


def read_samples(
    stream: IO[str],
    layout: Layout,
    sensors: Sequence[int],
    time: int | None,
    rows: int = 0,
    tidy: Callable[[str], str] = str,
) -> Samples:
    """The `sensors`' values, then the stamps. With times, rows of text alone are skipped.

    Room is made for `rows` at first; what is never written to costs no memory. `tidy` takes
    whole lines, and removes what a recorder writes between the samples.
    """
    columns, count = [*(np.empty(rows) for _ in sensors), np.empty(0 if time is None else rows)], 0
    # With one column and no times, a blank line is the only trace of a missing sample.
    blank_is_sample = time is None and len(layout.names) == 1
    for text in _blocks(stream, layout.separator, tidy):
        if blank_is_sample:
            text = ("\n" + text).replace("\n\n", "\nnan\n").replace("\n\n", "\nnan\n")[1:]
        block = (
            _read_numbers(text, layout, sensors, time)
            or _read_clean(text, layout, sensors, time)
            or _read_cells(text, layout, sensors, time)
        )
        end = count + len(block[0])
        if end > limits.SIGNAL_SAMPLES:
            cause = f"over the limit of {limits.SIGNAL_SAMPLES:,} samples."
            raise over_limit(cause, "Split it.")
        for column, part in zip(columns, block, strict=True):
            if len(part) and end > len(column):
                column.resize(end * 5 // 4, refcheck=False)
            column[count : count + len(part)] = part
        count = end
    columns = [each[:count] for each in columns]
    *values, stamps = columns
    if blank_is_sample and layout.double_spaced:
        return [each[::2].copy() for each in columns]
    if len(stamps) > 1 and stamps[-1] < stamps[-2] and any(np.isnan(each[-1]) for each in values):
        return [each[:-1] for each in columns]  # the logger stopped in the middle of a line
    return columns


def _blocks(stream: IO[str], separator: str, tidy: Callable[[str], str]) -> Iterator[str]:
    """Whole lines, without comments, nor empty rows or zero bytes at the end of the file."""
    empty = ""
    while text := stream.read(BLOCK_CHARACTERS):
        text = tidy(text + stream.readline(HEAD_CHARACTERS))
        if any(mark[0] in text for mark in COMMENT):
            text = _COMMENT_LINE.sub("", "\n" + text)[1:]
        end = 0
        if filled := len(text.rstrip(f"\0\n \t{separator}")):
            end = text.find("\n", filled) + 1 or len(text.rstrip("\0"))
            yield empty + text[:end]
            empty = ""
        empty += text[end:]


def _read_numbers(
    text: str, layout: Layout, sensors: Sequence[int], time: int | None
) -> Samples | None:
    """A narrow block whose every cell is a number, read as one JSON array; None for any other."""
    width, mark = len(layout.names), layout.separator.encode()
    dated = time is not None and is_moment(layout.first_time(time))
    if dated or width > _MOST_UNWANTED + len(sensors):
        return None
    data = text.encode(errors="replace")
    if mark != b",":
        data = data.replace(b",", b".")
    marks = data.translate(None, b"0123456789.+-eE")
    if marks != (mark * (width - 1) + b"\n") * (len(marks) // width) or data[-1:] != b"\n":
        return None
    try:
        cells = orjson.loads(b"[%b]" % data[:-1].translate(bytes.maketrans(mark + b"\n", b",,")))
    except orjson.JSONDecodeError:  # an empty cell, or a number written as .5 or +5
        return None
    table = np.frombuffer(struct.pack(f"{len(cells)}d", *cells)).reshape(-1, width)
    return [*(table[:, each] for each in sensors), np.empty(0) if time is None else table[:, time]]


def _read_clean(
    text: str, layout: Layout, sensors: Sequence[int], time: int | None
) -> Samples | None:
    """A block in which every row has plain numbers and a time; None for any other."""
    mark = layout.separator
    kinds = [(each, "f8") for each in sensors]
    if time is not None:
        kinds += [(time, _MOMENT if is_moment(layout.first_time(time)) else "f8")]
        kinds += [] if layout.date is None else [(layout.date, _MOMENT)]
    if '"' in text and text.count('"') % 2:
        return None
    if mark != ",":
        text = text.replace(",", ".")
    elif '"' in text:  # decimal commas stand in quotes
        parts = text.split('"')
        parts[1::2] = '"'.join(parts[1::2]).replace(",", ".").split('"')
        text = '"'.join(parts)
    for attempt in (str, lambda text: _gaps_as_nan(text, mark))[: 1 if time is None else 2]:
        with suppress(ValueError):
            columns = np.loadtxt(
                attempt(text).split("\n"),
                dtype=[("", kind) for _, kind in kinds],
                usecols=[index for index, _ in kinds],
                unpack=True,
                delimiter=None if mark == " " else mark,
                comments=None,
                quotechar='"' if '"' in text else None,
                ndmin=1,
            )
            values, times = columns[: len(sensors)], columns[len(sensors) :]
            stamps = np.empty(0) if time is None else _stamps(layout, time, *times)
            return [*values, stamps] if np.isfinite(stamps).all() else None
    return None


def _gaps_as_nan(text: str, mark: str) -> str:
    """With the usual ways to write no data made readable, so that many gaps cost little time."""
    for missing in ("", "NA", "#N/A", "null") if mark != " " else ():
        for end in ("\n", mark, mark):  # twice, since neighbours share a separator
            text = text.replace(f"{mark}{missing}{end}", f"{mark}nan{end}")
    return text


def _stamps(
    layout: Layout, time: int, times: np.ndarray, dates: np.ndarray | None = None
) -> np.ndarray:
    if times.dtype.kind == "f":
        return times
    return column_seconds(times, dates, layout.first_time(time), layout.date_order)


def _read_cells(text: str, layout: Layout, sensors: Sequence[int], time: int | None) -> Samples:
    """Any block. With no time column, an empty cell is a missing sample."""
    lines = [line.strip(" ") for line in text.split("\n")]
    reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True)
    rows = list(reader)
    if len(rows) < len(lines) and text.count('"') % 2:
        raise csv.Error("a cell opens a quote and does not close it")
    rows = [row for row in rows if row]

    def cells(index: int) -> list[str]:
        return [row[index].strip(' \t\xa0"') if index < len(row) else "" for row in rows]

    values, stamps = np.array([_numbers(cells(each)) for each in sensors]), np.empty(0)
    kept = np.ones(len(rows), bool)
    if time is not None:
        times = cells(time)
        if is_moment(layout.first_time(time)):
            texts = [times] if layout.date is None else [times, cells(layout.date)]
            encoded = (np.array([cell.encode() for cell in each], _MOMENT) for each in texts)
            stamps = _stamps(layout, time, *encoded)
        else:
            stamps = _numbers(times)
        kept = np.isfinite(stamps)
        for row in np.flatnonzero(~kept & ~np.isnan(values).all(axis=0))[:1]:
            cell = times[row] if layout.date is None else f"{cells(layout.date)[row]} {times[row]}"
            raise bad_time(
                f"'{cell[:40]}' in column '{layout.names[time]}' is not a time.",
                "Write seconds, or dates as 2024-05-31T14:30:00.25.",
            )
        stamps = stamps[kept]
    for sensor, own in zip(sensors, values, strict=True):
        for written in compress(cells(sensor), kept & np.isnan(own)):
            if written.lower() not in (*MISSING, "-nan"):
                raise Refusal(
                    f"'{written[:40]}' in column '{layout.names[sensor]}' is not a number.",
                    "Correct it, or leave the cell empty for no data.",
                    code="bad-number",
                )
    return [*values[:, kept], stamps]


def _numbers(cells: list[str]) -> np.ndarray:
    return np.fromiter(map(number, cells), float, len(cells))
