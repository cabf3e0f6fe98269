"""One channel of an EDF, WAV or MATLAB file."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from mepat.core.extras import explaining_imports
from mepat.readers import limits
from mepat.readers.audio_files import blocks_of, open_sound
from mepat.readers.refusals import over_limit, unreadable, unsupported
from mepat.readers.signals import labchart
from mepat.readers.signals.arrays import pick_channel, vectors_of
from mepat.readers.signals.columns import Channel, names_time, sensor_column
from mepat.readers.signals.timing import check_size
from mepat.readers.tables import column_key
from mepat_protocol.errors import Refusal

_RATE_NAMES = {"fs", "sr", "srate", "rate", "samplerate", "samplingrate", "samplingfrequency"}
_RECORD_COUNT = "[EB]DF header indicates|Incomplete data record"  # judged by _checked_edf


def read_edf(path: Path, column: str | None, rate: float | None) -> Channel:
    """The EDF or BDF channel labelled `column`, in its physical unit."""
    import edfio

    source = _checked_edf(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.filterwarnings("ignore", _RECORD_COUNT)
            read = edfio.read_bdf if path.suffix.lower() == ".bdf" else edfio.read_edf
            edf = read(source, header_encoding="latin-1")
            continuous = edf.is_continuous
    except (ValueError, LookupError, ArithmeticError, UnboundLocalError, Warning) as error:
        raise unreadable(f"not a whole EDF file ({error}).", "Export it again.") from error
    if not continuous:
        raise unsupported(
            "this EDF+ file is discontinuous.", "Export it as continuous EDF, or as CSV."
        )
    names = [label or str(number) for number, label in enumerate(edf.labels, 1)]
    index = sensor_column(names, range(len(names)), column)
    signal = edf.signals[index]
    check_size(edf.duration, signal.sampling_frequency)
    clock = None
    with suppress(ValueError):  # an anonymised file has no date
        clock = edf.startdatetime
    return Channel(
        np.array(signal.data), rate=signal.sampling_frequency, clock=clock, name=names[index]
    )


def _checked_edf(path: Path) -> Path | bytes:
    """What to give edfio: the file, or its bytes with the header's decimal commas as points.

    An interrupted recorder leaves the count of records at −1 or as it last wrote it, and may
    stop inside a record. A file with fewer records than it states was cut off later, and is
    refused. So is too long a one, before edfio walks its records or decodes a BDF's channels.
    """
    with path.open("rb") as stream:
        head = bytearray(stream.read(1 << 20))
    is_bdf = path.suffix.lower() == ".bdf"
    try:
        stated, count = int(head[236:244]), int(head[252:256])
        decimals = [slice(244, 252), slice(256 + 104 * count, 256 + 120 * count)]
        has_commas = any(b"," in head[part] for part in decimals)
        for part in decimals:
            head[part] = head[part].replace(b",", b".")
        duration, counts = float(head[244:252]), head[256 + 216 * count : 256 + 224 * count]
        samples = [int(counts[at : at + 8]) for at in range(0, len(counts), 8)]
        records = (path.stat().st_size - 256 * (count + 1)) // ((2 + is_bdf) * sum(samples))
        rate = max(samples) / duration if is_bdf else 0
    except (ValueError, ZeroDivisionError):
        return path  # edfio will name the fault
    check_size(max(records, stated) * duration, rate)
    if records < stated:
        cause = f"not a whole EDF file: it has {records:,} of its {stated:,} records."
        raise unreadable(cause, "Copy or export it again.")
    return bytes(head) + path.read_bytes()[len(head) :] if has_commas else path


def read_wav(path: Path, column: str | None, rate: float | None) -> Channel:
    """One channel, with full scale at 1. Channels are named 1, 2, ..."""
    with open_sound(path) as sound:
        check_size(sound.frames / sound.samplerate, sound.samplerate)
        names = [str(number + 1) for number in range(sound.channels)]
        index = sensor_column(names, range(sound.channels), column)
        values, filled = np.empty(sound.frames), 0
        for block in blocks_of(sound, "float64"):
            values[filled : filled + block.shape[1]] = block[index]
            filled += block.shape[1]
        return Channel(values[:filled], rate=sound.samplerate, name=names[index])


def read_mat(path: Path, column: str | None, rate: float | None) -> Channel:
    """Vectors are columns by their name, a matrix's are `name:1`, ...; `fs` is the rate."""
    with explaining_imports(Refusal):
        from scipy.io import loadmat, whosmat

    with _matlab_faults():
        sizes = {name: (shape, kind) for name, shape, kind in whosmat(path)}
        unpacked = _unpacked_bytes(path)
        single = [name for name, size in sizes.items() if size == ((1, 1), "double")]
        rate = _stated_rate(loadmat(path, variable_names=single, simplify_cells=True)) or rate
    longest = max((max(shape, default=0) for shape, _ in sizes.values()), default=0)
    if longest > limits.SIGNAL_SAMPLES or unpacked > 8 * limits.SIGNAL_SAMPLES:
        raise over_limit(
            f"over the limit of {limits.SIGNAL_SAMPLES:,} numbers.",
            "Save a part of one signal alone.",
        )
    from_labchart = labchart.VARIABLES.issubset(sizes)
    if rate and not from_labchart and not any(map(names_time, sizes)):
        check_size(longest / rate, rate)
    with _matlab_faults():
        content = loadmat(path, simplify_cells=True)
    if from_labchart:
        return labchart.labchart_channel(content, column)
    channel = pick_channel(dict(_numeric_arrays(content, "")), column)
    return replace(channel, rate=_stated_rate(content))


@contextmanager
def _matlab_faults() -> Iterator[None]:
    from scipy.io.matlab import MatReadError

    try:
        yield
    except NotImplementedError as error:
        raise unsupported("MATLAB's v7.3 format is not read.", "Save it with '-v7'.") from error
    except (
        MatReadError,
        ValueError,
        OSError,
        LookupError,
        TypeError,
        struct.error,
        zlib.error,
    ) as error:
        raise unreadable(f"not a readable MATLAB file ({error}).", "Save it again.") from error


def _unpacked_bytes(path: Path) -> int:
    """The size that a version 5 to 7 file's variables declare, structs among them."""
    with path.open("rb") as stream:
        order, total = {b"IM": "<", b"MI": ">"}.get(stream.read(128)[126:]), 0
        while order and len(tag := stream.read(8)) == 8:
            kind, size = struct.unpack(f"{order}II", tag)
            end = stream.tell() + size
            if kind == 15:  # compressed; the variable's own tag comes first
                tag = zlib.decompressobj().decompress(stream.read(1024), 8)
            total += struct.unpack(f"{order}II", tag)[1]
            stream.seek(end)
    return total


def _stated_rate(content: dict) -> float | None:
    for name, array in _numeric_arrays(content, ""):
        if len(array) == 1 and column_key(name.split(".")[-1]).replace("_", "") in _RATE_NAMES:
            return float(array[0])
    return None


def _numeric_arrays(struct: dict, prefix: str) -> Iterator[tuple[str, np.ndarray]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _numeric_arrays(value, f"{prefix}{name}.")
        elif isinstance(value, np.ndarray | int | float):
            yield from vectors_of(prefix + name, np.atleast_1d(value))
