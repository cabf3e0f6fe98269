"""Channels of a long table: CSV in any usual dialect and encoding, or xlsx."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import IO

import numpy as np

from mepat.readers import limits, tables
from mepat.readers.dates import TIME_OF_DAY, parse_moment
from mepat.readers.refusals import bad_time, over_limit, unreadable
from mepat.readers.signals import blocks, tracks
from mepat.readers.signals.columns import Channel, oldest_first, sensor_column, time_column, timed
from mepat.readers.signals.headers import Header, cells_of
from mepat.readers.signals.layout import (
    HEAD_CHARACTERS,
    Layout,
    first_lines,
    holds_numbers,
    is_moment,
    layout_of,
    number,
)
from mepat.readers.signals.recorders import recorder_header
from mepat.readers.signals.timing import check_size
from mepat_protocol.errors import Refusal


def read_table(path: Path, columns: Sequence[str | None], rate: float | None) -> Iterator[Channel]:
    """The channels named `columns`; None is the only one. `rate` (Hz) helps to check the length."""
    with _open(path) as stream:
        yield from read_stream(stream, columns, rate, path)


def read_stream(
    stream: IO[str], columns: Sequence[str | None], rate: float | None, path: Path | None = None
) -> Iterator[Channel]:
    """As `read_table`, from the text itself. A file's `path` lets its length be checked first."""
    origin = stream.tell()
    lines = first_lines(stream.read(HEAD_CHARACTERS))

    def below(layout: Layout) -> IO[str]:
        stream.seek(origin)
        for _ in range(layout.skipped):
            stream.readline()
        return stream

    try:
        if header := recorder_header(lines):
            for column in columns:
                if path:
                    _check_lines(path, header.track(column).rate)
                yield _read_track(below, lines, header, column)
            return
        layout, rows = layout_of(lines), 0
        found = [_columns(layout, column) for column in columns]
        sensors, time = [sensor for sensor, _ in found], found[0][1]
        if path and isinstance(stream, io.TextIOWrapper):
            _check_lines(path, rate if time is None else None)
            if time is not None:
                _check_span(path, stream.encoding, layout, sensors[0], time)
            line = sum(len(cell) + 1 for cell in layout.rows[-1])
            rows = min(path.stat().st_size // line, limits.SIGNAL_SAMPLES)  # a guess
        *values, stamps = blocks.read_samples(below(layout), layout, sensors, time, rows)
        for sensor in sensors:  # each channel's stamps are changed in place
            own = values.pop(0), stamps.copy() if values else stamps
            yield replace(_channel(*own, layout, time), name=layout.names[sensor])
    except csv.Error as error:
        raise unreadable(f"not a readable table ({error}).", "Save it again as CSV.") from error


def _read_track(
    below: Callable[[Layout], IO[str]], lines: list[str], header: Header, column: str | None
) -> Channel:
    """A channel under a recorder's header. `below` gives the text from the first sample on."""
    track = header.track(column)
    names = [""] * (max(header.tracks[-1].index, track.time or 0) + 1)
    names[track.index], example = track.name, [""] * len(names)
    if track.time is not None:
        names[track.time] = f"time {header.time_unit}"
        first = header.tidy("\n".join(lines[header.skipped :])).lstrip("\n").partition("\n")[0]
        example[track.time] = "".join(cells_of(first, header.separator)[track.time :][:1])
        header.later_blocks.clear()
    layout = Layout(header.separator, names, header.skipped, [example], header.date_order)

    def read(index: int, time: int | None) -> blocks.Samples:
        return blocks.read_samples(below(layout), layout, [index], time, tidy=header.tidy)

    values, stamps = read(track.index, track.time)
    if header.padded:
        values, stamps = tracks.without_filler(values, stamps)
    if header.later_blocks:
        tracks.place_blocks(stamps, header.later_blocks)
    channel = replace(_channel(values, stamps, layout, track.time), name=track.name)
    if track.time is None:
        channel = replace(channel, rate=track.rate)
    if header.counter is not None and track.rate:
        channel = tracks.counted(channel, read(header.counter, None)[0], track.rate)
    from_zero = channel.times is None or not channel.times[:1].any()
    return replace(channel, clock=header.clock) if header.clock and from_zero else channel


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
    if dated and not TIME_OF_DAY.fullmatch(example := layout.first_time(dated[0])):
        try:
            parse_moment(example)
        except ValueError as error:
            raise bad_time(f"{error}.", "Write dates as 2024-05-31T14:30:00.25.") from error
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
    if not TIME_OF_DAY.fullmatch(example):
        first = parse_moment(example, layout.date_order)[0]
        return Channel(values, stamps, clock=first + timedelta(seconds=earlier))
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
                raise over_limit(
                    f"over the limit of {limits.SIGNAL_SAMPLES:,} samples or "
                    f"{limits.SIGNAL_SECONDS // 86400} days.",
                    "Split it.",
                )


def _check_span(path: Path, encoding: str, layout: Layout, sensor: int, time: int) -> None:
    """Refuse too long a recording by the times of its first and last lines."""
    if (size := path.stat().st_size) < blocks.BLOCK_CHARACTERS:
        return
    text = io.StringIO()
    csv.writer(text, delimiter=layout.separator, lineterminator="\n").writerows(layout.rows)
    with path.open("rb") as stream:
        stream.seek(max(size - HEAD_CHARACTERS, 0) // 2 * 2)
        tail = stream.read().decode(encoding, "replace").splitlines()[1:-1]
    ends = io.StringIO(text.getvalue() + "\n".join(tail))
    times = None
    with suppress(ValueError, Refusal):  # the whole reading will name the fault
        values, stamps = blocks.read_samples(ends, layout, [sensor], time)
        times = _channel(values, stamps, layout, time).times
    if times is not None and len(times) > len(layout.rows):
        last = times[len(layout.rows) :]
        step = float(np.ptp(last)) / len(last)
        check_size(float(np.median(last) - times[0]), 1 / step if step else 0)


def _open(path: Path) -> IO[str]:
    """The text, just past any byte order mark."""
    if path.suffix.lower() == ".xlsx":
        text = io.StringIO()
        writer, done = csv.writer(text, lineterminator="\n"), 0
        for row in tables.read_rows(path):  # empty rows may be missing samples
            writer.writerows([[""] * len(row.cells)] * (row.number - done - 1) + [row.cells])
            done = row.number
        return io.StringIO(text.getvalue())
    with path.open("rb") as binary:
        head = binary.read(HEAD_CHARACTERS)
    whole = len(head) // 2 * 2 if b"\0" in head else head.rfind(b"\n") + 1  # no letter cut in two
    stream = path.open(encoding=tables.encoding_of(head[:whole] or head, path), errors="replace")
    if stream.read(1) != "\ufeff":
        stream.seek(0)
    return stream
