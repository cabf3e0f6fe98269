"""One channel of named vectors: a NumPy array, a DataFrame, or a MATLAB file's variables."""

import io
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mepat.readers.refusals import bad_time, missing_column
from mepat.readers.signals.columns import Channel, oldest_first, sensor_column, time_column, timed
from mepat.readers.signals.layout import is_moment
from mepat.readers.signals.text import read_stream
from mepat.readers.signals.timing import check_rate, check_size
from mepat.readers.tables import is_frame


def read_data(data: Any, column: str | None, rate: float | None) -> Channel:
    """From an array, a pandas DataFrame or Series, or a pair (samples, rate in Hz)."""
    stated = None
    if isinstance(data, tuple):
        data, stated = data
    rate = stated or rate
    if hasattr(data, "to_frame"):
        data = data.to_frame("signal" if data.name is None else data.name)
    if is_frame(data):
        channel = _read_frame(data, column, rate)
    else:
        vectors = {name[1:] or "1": each for name, each in vectors_of("", np.asanyarray(data))}
        channel = pick_channel(vectors, column)
    if stated and channel.times is not None:
        check_rate(channel, stated)
    untimed = rate and 0 < rate < math.inf and channel.times is None and len(channel.values) > 1
    if rate and untimed and is_frame(data) and data.index.dtype.kind in "iu":
        numbered = _numbered(channel.values, data.index.to_numpy(np.int64), rate)
        channel = replace(channel, values=numbered.values, times=numbered.times)
    return replace(channel, rate=stated)


def _numbered(values: np.ndarray, numbers: np.ndarray, rate: float) -> Channel:
    """Each sample at the place that its number gives it, with NaN for those that were dropped.

    The smallest step is one sample, as after `[::2]`. Numbers that start again, as after
    `concat`, follow on.
    """
    if len(numbers) != len(values):
        raise bad_time("some of its rows hold no sample.", "Give it a column of times.")
    steps = np.diff(numbers)
    if (steps < 0).all():
        steps = -steps
    unit = steps[steps > 0].min() if (steps > 0).any() else 1
    places = np.append(0, np.maximum(np.rint(steps / unit), 1).cumsum())
    check_size(places[-1] / rate, rate)
    filled = np.full(int(places[-1]) + 1, np.nan)
    filled[places.astype(np.int64)] = values
    first = numbers.min() // unit
    return Channel(filled, (first + np.arange(len(filled))) / rate if first else None)


def vectors_of(name: str, array: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """A vector under its name, and those along a matrix's longer side as `name:1`, ..."""
    if array.dtype.kind in "iuf" and array.ndim == 1:
        yield name, array
    elif array.dtype.kind in "iuf" and array.ndim == 2:
        for number, vector in enumerate(array.T if len(array) > len(array.T) else array, 1):
            yield f"{name}:{number}", vector


def pick_channel(vectors: Mapping[str, np.ndarray], column: str | None) -> Channel:
    """A copy of the sensor's vector, with the times in another if there is one."""
    names = [name for name, vector in vectors.items() if len(vector) > 1]
    if not names:
        cause = "it holds no vector of numbers."
        raise missing_column(cause, "Save the signal as one.")
    time = time_column(names, {index: vectors[name][:1000] for index, name in enumerate(names)})
    sensor = sensor_column(names, [index for index in range(len(names)) if index != time], column)
    values = np.ma.filled(vectors[names[sensor]].astype(float), np.nan)
    if time is None:
        return Channel(values, name=names[sensor])
    stamps = vectors[names[time]].astype(float)
    if len(stamps) != len(values) or not np.isfinite(stamps).all():
        cause = f"'{names[time]}' lacks a time for some samples."
        raise bad_time(cause, "Save one for each.")
    return replace(timed(values, stamps, names[time]), name=names[sensor])


def _read_frame(frame: Any, column: str | None, rate: float | None) -> Channel:
    """An index of times counts as a column. Columns of text are read as a file's would be."""
    if any(frame.index.names) or frame.index.dtype.kind in "fmM":
        unnamed = None if any(frame.index.names) else "time"
        frame = frame.reset_index(names=unnamed, allow_duplicates=True)
    if list(frame.columns) == list(range(frame.shape[1])):
        frame = frame.rename(columns=lambda index: index + 1)  # as in a file with no header
    columns = {str(name): cells for name, cells in frame.items()}
    kinds = {name: cells.dtype.kind for name, cells in columns.items()}
    texts = [str(cells.iloc[0]) for n, cells in columns.items() if kinds[n] == "O" and len(cells)]
    if len(columns) < frame.shape[1] or any(is_moment(t) or t[:1].isdigit() for t in texts):
        text = frame.to_csv(index=False, lineterminator="\n")
        return next(read_stream(io.StringIO(text), [column], rate))
    vectors = {
        name: cells.to_numpy(float, na_value=np.nan)
        for name, cells in columns.items()
        if kinds[name] in "iuf"
    }
    dated = [cells for name, cells in columns.items() if kinds[name] in "mM"]
    if not dated or frame.empty:
        return pick_channel(vectors, column)
    moments, names = dated[0], list(vectors)
    if moments.isna().any():
        cause = f"'{moments.name}' lacks a time for some samples."
        raise bad_time(cause, "Save one for each.")
    name = names[sensor_column(names, range(len(names)), column)]
    values = vectors[name].copy()
    first = moments.min() if moments.dtype.kind == "M" else None
    stamps = (moments if first is None else moments - first).dt.total_seconds().to_numpy(copy=True)
    oldest_first(values, stamps)
    return Channel(values, stamps, clock=first and first.to_pydatetime(warn=False), name=name)
