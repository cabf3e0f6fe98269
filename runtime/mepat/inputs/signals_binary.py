"""One channel of an EDF, WAV or MATLAB file. Faults raise ValueError."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from mepat.inputs.signals_columns import Channel, sensor_column, time_column, timed
from mepat.inputs.signals_timing import check_size
from mepat.inputs.tables import column_key

_RATE_NAMES = {"fs", "sr", "srate", "rate", "samplerate", "samplingrate", "samplingfrequency"}


def read_edf(path: Path, column: str | None) -> Channel:
    import edfio

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # edfio only warns of a file that was cut off
            warnings.filterwarnings("ignore", "EDF header indicates -1 ")  # a legal "unknown"
            edf = (edfio.read_bdf if path.suffix.lower() == ".bdf" else edfio.read_edf)(path)
            continuous = edf.is_continuous
    except (ValueError, LookupError, ArithmeticError, UnboundLocalError, Warning) as error:
        raise ValueError(f"not a whole EDF file ({error}). Export it again") from error
    if not continuous:
        raise ValueError("this EDF+ file is discontinuous. Export it as continuous EDF, or as CSV")
    signal = edf.signals[sensor_column(edf.labels, range(len(edf.labels)), column)]
    check_size(edf.duration, signal.sampling_frequency)
    clock = None
    with suppress(ValueError):  # an anonymised file has no date
        clock = edf.startdatetime
    return Channel(np.array(signal.data), rate=signal.sampling_frequency, clock=clock)


def read_wav(path: Path, column: str | None) -> Channel:
    """Channels are named 1, 2, ..."""
    import soundfile

    try:
        with path.open("rb") as stream, soundfile.SoundFile(stream) as sound:
            check_size(sound.frames / sound.samplerate, sound.samplerate)
            names = [str(number + 1) for number in range(sound.channels)]
            index = sensor_column(names, range(sound.channels), column)
            values, filled = np.empty(sound.frames), 0
            for block in sound.blocks(1 << 18, always_2d=True):
                values[filled : filled + len(block)] = block[:, index]
                filled += len(block)
            return Channel(values[:filled], rate=sound.samplerate)
    except soundfile.LibsndfileError as error:
        raise ValueError(f"not a readable WAV file ({error.error_string}) Save it again") from error


def read_mat(path: Path, column: str | None) -> Channel:
    """Vectors are columns by their name, a matrix's are `name:1`, ...; `fs` is the rate."""
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    try:
        content = loadmat(path, simplify_cells=True)
    except NotImplementedError as error:
        raise ValueError("MATLAB's v7.3 format is not read. Save it with '-v7'") from error
    except (
        MatReadError,
        ValueError,
        OSError,
        LookupError,
        TypeError,
        struct.error,
        zlib.error,
    ) as error:
        raise ValueError(f"not a readable MATLAB file ({error}). Save it again") from error
    arrays = dict(_numeric_arrays(content, ""))
    rates = [
        float(array[0])
        for name, array in arrays.items()
        if len(array) == 1 and column_key(name.split(".")[-1]).replace("_", "") in _RATE_NAMES
    ]
    names = [name for name, array in arrays.items() if len(array) > 1]
    if not names:
        raise ValueError("no variable holds a vector of numbers. Save the signal as one")
    time = time_column(names, {index: arrays[name][:1000] for index, name in enumerate(names)})
    sensor = sensor_column(names, [index for index in range(len(names)) if index != time], column)
    values = arrays[names[sensor]].astype(float)
    if time is None:
        return Channel(values, rate=rates[0] if rates else None)
    stamps = arrays[names[time]].astype(float)
    if len(stamps) != len(values) or not np.isfinite(stamps).all():
        raise ValueError(f"'{names[time]}' lacks a time for some samples. Save one for each")
    return timed(values, stamps, names[time])


def _numeric_arrays(struct: dict, prefix: str) -> Iterator[tuple[str, np.ndarray]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _numeric_arrays(value, f"{prefix}{name}.")
        elif isinstance(value, np.ndarray | int | float):
            array = np.atleast_1d(value)
            if array.dtype.kind in "iuf" and array.ndim == 1:
                yield prefix + name, array
            elif array.dtype.kind in "iuf" and array.ndim == 2:
                for number, vector in enumerate(array.T if len(array) > len(array.T) else array, 1):
                    yield f"{prefix}{name}:{number}", vector
