"""One channel of a long table, read in blocks so that a week fits in memory.

The first lines show the layout; Polars reads the rest. Faults raise ValueError.
"""

import codecs
import csv
import functools
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mepat.inputs import limits, tables
from mepat.inputs.signals_columns import Channel, sensor_column, time_column, timed

if TYPE_CHECKING:
    import polars as pl

_HEAD_BYTES = 1 << 16
_BLOCK_CHARACTERS = 1 << 22
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-")
_COMMENT = ("#", "%", "//")
_DATE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d:\d\d([.,]\d+)?")
_OTHER_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*")


@dataclass(frozen=True)
class _Layout:
    separator: str
    names: list[str]
    skipped: int  # lines above the first sample
    rows: list[list[str]]  # the first samples' cells


def read_table(path: Path, column: str | None) -> Channel:
    with _open(path) as stream:
        layout = _layout(stream.read(_HEAD_BYTES))
        cells = list(zip(*layout.rows, strict=True))
        first = {
            index: np.array([_number(cell) for cell in texts])
            for index, texts in enumerate(cells)
            if _holds_numbers(texts)
        }
        dated = [index for index, texts in enumerate(cells) if _is_moment(texts[0])]
        time = dated[0] if dated else time_column(layout.names, first)
        sensor = sensor_column(layout.names, [index for index in first if index != time], column)
        if any(re.fullmatch(r"-?\d{3}", cell) for cell in cells[sensor]):
            tables.check_not_thousands(max(cells[sensor], key=len), cells[sensor])
        stream.seek(0)
        for _ in range(layout.skipped):
            stream.readline()
        example = "" if time is None else cells[time][0]
        values, stamps = _samples(stream, layout, sensor, time, example)
    if time is None:
        return Channel(values)
    if not dated:
        return timed(values, stamps, layout.names[time])
    stamps -= stamps[0]
    if _DATE.match(example):
        return Channel(values, stamps, clock=datetime.fromisoformat(example))
    for midnight in np.flatnonzero(np.diff(stamps) < -12 * 3600)[:100]:
        stamps[midnight + 1 :] += 24 * 3600
    return Channel(values, stamps)


def _open(path: Path) -> io.TextIOBase:
    if path.suffix.lower() == ".xlsx":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(row.cells for row in tables.read_rows(path))
        return io.StringIO(text.getvalue())
    with path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    if b"\0" in head:  # of the text encodings, only UTF-16 has these
        big_endian = head[::2].count(0) > head[1::2].count(0)
        marked = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if marked else "utf-16-be" if big_endian else "utf-16-le"
    else:
        whole_lines = head[: head.rfind(b"\n") + 1] or head
        text_of_head = tables.decode(whole_lines, path)
        encoding = "utf-8-sig" if whole_lines.endswith(text_of_head.encode()) else "cp1252"
    return path.open(encoding=encoding, errors="replace")


def _number(cell: str) -> float:
    try:
        return tables.parse_number(cell)
    except ValueError:
        return np.nan


def _holds_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if cell.lower() not in _MISSING]
    return 2 * sum(not np.isnan(_number(cell)) for cell in present) >= len(present)


def _is_moment(cell: str) -> bool:
    return bool(_DATE.match(cell) or _TIME_OF_DAY.fullmatch(cell))


def _is_sample(cells: list[str]) -> bool:
    """Whether a row starts with a number or a moment, as no title or heading does."""
    filled = [cell for cell in cells if cell]
    if not filled or filled[0].startswith(_COMMENT):
        return False
    return any(
        _is_moment(cell) or _OTHER_DATE.fullmatch(cell) or not np.isnan(_number(cell))
        for cell in filled
    )


def _layout(head: str) -> _Layout:
    lines = head.split("\n")
    lines = (lines[:-1] if len(head) == _HEAD_BYTES else lines)[:400]
    body = [line for line in lines if line.strip() and not line.startswith(_COMMENT)][-100:]
    try:
        separator = tables.separator("\n".join(body))
        if sum(separator in line for line in body) < len(body) / 2 or _spaced_commas(body):
            spaced = any(len(line.split()) > 1 for line in body[-3:])
            separator = " " if spaced else ";"
        layout = _split(lines, separator)
        if separator == "," and len(layout.names) == 1:  # one heading over decimal commas
            return _split(lines, ";")
    except csv.Error as error:
        raise ValueError(f"not a readable table ({error}). Save it again as CSV") from error
    width = len(layout.rows[0])
    if len(layout.names) != width:
        raise ValueError(
            f"the header has {len(layout.names)} columns and the rows have {width}. "
            "Name each column; with decimal commas, separate columns by ';'"
        )
    return layout


def _spaced_commas(lines: list[str]) -> bool:
    return all(re.fullmatch(r" *(-?\d+,\d+ +)+-?\d+,\d+ *", line) for line in lines[-3:])


def _split(lines: list[str], separator: str) -> _Layout:
    rows = [
        [
            cell.strip()
            for cell in next(
                csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True), []
            )
        ]
        for line in lines
    ]
    samples = [index for index, row in enumerate(rows) if _is_sample(row)]
    if not samples:
        raise ValueError("no rows of numbers found. Give a CSV, xlsx, EDF, WAV or MATLAB recording")
    width = Counter(len(rows[index]) for index in samples).most_common(1)[0][0]
    samples = [index for index in samples if len(rows[index]) == width]
    # Headings such as "time,1" and notes such as "rate,100" have text where samples have none.
    texts = {index: sum(map(_is_text, rows[index])) for index in samples}
    usual = Counter(texts.values()).most_common(1)[0][0]
    samples = [index for index in samples if texts[index] <= usual]
    return _Layout(
        separator, _names(rows[: samples[0]], width), samples[0], [rows[index] for index in samples]
    )


def _is_text(cell: str) -> bool:
    return cell.lower() not in _MISSING and np.isnan(_number(cell)) and not _is_moment(cell)


def _names(above: list[list[str]], width: int) -> list[str]:
    """The headings nearest above the samples, with a row of units joined on; else 1, 2, ..."""
    rows = [row for row in above if any(row)]
    plain = [row for row in rows if not row[0].startswith(_COMMENT)]
    fitting = [row for row in plain or rows if len(row) == width]
    if not fitting:
        last = plain[-1] if plain else [" "]
        is_title = len(last) == 1 and (width != 2 or " " in last[0])
        return [str(number + 1) for number in range(width)] if is_title else last
    names = [re.sub(r"^[#%/]+\s*(?=\w)", "", cell) for cell in fitting[-1]]
    unit = re.compile(r"[(\[]?(s|sec|ms)[)\]]?")
    if len(fitting) > 1 and any(map(unit.fullmatch, names)):
        return [
            f"{name} {cell}" if unit.fullmatch(cell) else name
            for name, cell in zip(fitting[-2], names, strict=True)
        ]
    return names


def _blocks(
    stream: io.TextIOBase, layout: _Layout, kinds: dict[str, Any]
) -> Iterator["pl.DataFrame"]:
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
    while block := stream.read(_BLOCK_CHARACTERS):
        block += stream.readline(_HEAD_BYTES)
        if any(mark[0] in block for mark in _COMMENT):
            block = re.sub(r"(?m)^(#(?!N/A)|%|//).*\n?", "", block)
        if layout.separator == " ":
            block = re.sub(r"(?m)^ +| +$|(?<= ) +", "", block)
        data = (header + block).encode()
        try:
            try:
                yield read(data, schema_overrides=kinds)
            except pl.exceptions.ComputeError:
                yield read(data)
        except pl.exceptions.PolarsError as error:
            cause = str(error).splitlines()[0][:100]
            raise ValueError(f"not a readable table ({cause}). Save it again as CSV") from error


def _samples(
    stream: io.TextIOBase, layout: _Layout, sensor: int, time: int | None, example: str
) -> tuple[np.ndarray, np.ndarray]:
    """The sensor's values and their stamps. Empty rows and rows of text alone are skipped."""
    # With no time column, an empty cell is a missing sample and an empty line is none.
    kinds: dict[str, Any] = {str(sensor): str}
    if time is not None:
        kinds = {str(sensor): float, str(time): str if _is_moment(example) else float}
    values, stamps = array("d"), array("d")
    for block in _blocks(stream, layout, kinds):
        cells = block[str(sensor)]
        numbers, keep = _numbers(cells), cells.is_not_null()
        if time is not None:
            moments = _moments(block[str(time)], example)
            keep = moments.is_finite().fill_null(False)
            _refuse_any(
                block[str(time)].filter(~keep & numbers.is_not_null()).cast(str).fill_null(""),
                layout.names[time],
                "a time. Write seconds, or dates as 2024-05-31T14:30:00.25",
            )
            stamps.frombytes(moments.filter(keep).to_numpy().view(np.uint8).data)
        unread = cells.filter(keep & numbers.is_null()).drop_nulls().cast(str).str.strip_chars()
        _refuse_any(
            unread.filter(~unread.str.to_lowercase().is_in(_MISSING)),
            layout.names[sensor],
            "a number. Correct it, or leave the cell empty for no data",
        )
        values.frombytes(numbers.filter(keep).to_numpy().view(np.uint8).data)
        if len(values) > limits.SIGNAL_SAMPLES:
            raise ValueError(f"over the limit of {limits.SIGNAL_SAMPLES:,} samples. Split it")
    if len(stamps) > 1 and stamps[-1] < stamps[-2] and np.isnan(values[-1]):
        del stamps[-1], values[-1]  # the logger stopped in the middle of a line
    return np.frombuffer(values), np.frombuffer(stamps)


def _refuse_any(cells: "pl.Series", name: str, expected: str) -> None:
    if len(cells):
        raise ValueError(f"'{cells[0][:40]}' in column '{name}' is not {expected}")


def _numbers(texts: "pl.Series") -> "pl.Series":
    numbers = texts.cast(float, strict=False)
    if numbers.null_count() == texts.null_count():
        return numbers
    return (
        texts.str.strip_chars(' \t\xa0"')
        .str.replace_many([",", "−"], [".", "-"])
        .cast(float, strict=False)
    )


def _moments(texts: "pl.Series", example: str) -> "pl.Series":
    """Dates and times of day as seconds, and numbers as they are; null where unreadable."""
    if not _is_moment(example):
        return _numbers(texts)
    texts = texts.str.strip_chars().str.replace(",", ".", literal=True)
    if not _DATE.match(example):
        return texts.str.to_time("%H:%M:%S%.f", strict=False).cast(int) / 1e9
    zone = "%#z" if datetime.fromisoformat(example).tzinfo else ""
    form = f"%Y-%m-%d{example[10]}%H:%M:%S%.f{zone}"
    return texts.str.to_datetime(form, time_unit="us", strict=False, cache=False).cast(int) / 1e6
