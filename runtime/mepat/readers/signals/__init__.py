"""A sensor's recording from CSV, xlsx, EDF, WAV, MATLAB or memory, as evenly spaced samples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from mepat.core.cases import Default
from mepat.core.sources import InMemory, Source
from mepat.readers import limits
from mepat.readers.refusals import located
from mepat.readers.signals import arrays, binary, text
from mepat.readers.signals.columns import Channel
from mepat.readers.signals.timing import Mend, bridge, check_rate, even_samples
from mepat.readers.signals.zones import across_clock_changes, named_zone

_READERS = {
    ".edf": binary.read_edf,
    ".bdf": binary.read_edf,
    ".wav": binary.read_wav,
    ".mat": binary.read_mat,
}
SUFFIXES = (".csv", ".tsv", ".txt", ".lvm", ".xlsx", *_READERS)


@dataclass(frozen=True)
class Signal:
    """Sample i is at `start + i / rate` seconds; NaN is no data.

    Seconds are those of the file's time column. Where that holds dates they count from the
    first sample, and `clock` is that moment: naive if the file names no time zone.
    """

    values: np.ndarray
    rate: int
    start: float = 0.0
    clock: datetime | None = None
    column: str = "1"  # the name of the column or channel that was read

    @property
    def seconds(self) -> float:
        """The length of the recording."""
        return len(self.values) / self.rate


def read_signal(
    source: Source,
    *,
    column: str | None = None,
    rate: float | None = None,
    timezone: str | None = None,
) -> Signal:
    """Read one channel, as `read_signals` does. `column` picks it among several."""
    return read_signals(source, [column], rate=rate, timezone=timezone)[0]


def read_signals(
    source: Source,
    columns: Sequence[str | None],
    *,
    rate: float | None = None,
    timezone: str | None = None,
    mend: Mend | None = None,
) -> list[Signal]:
    """Read the channels named `columns`; None is the only one. `rate` (Hz) serves with no times.

    A `rate` that contradicts the file is refused, unless it is a Default.
    A clock that has a zone, as times since 1970 have UTC, is moved to `timezone`.
    `mend` is as in `even_samples`.
    """
    zone = named_zone(timezone) if timezone else None
    limits.check_file(source, limits.SIGNAL_BYTES)
    found = []
    with located(source):
        for channel in _channels(source, columns, rate):
            if zone:
                channel = across_clock_changes(channel, zone)
            if rate and not isinstance(rate, Default):
                check_rate(channel, rate)
            values, even_rate, start = even_samples(channel, rate, mend)
            bridge(values, even_rate)
            clock = channel.clock
            if zone and clock and clock.tzinfo:
                clock = clock.astimezone(zone)
            found.append(Signal(values, even_rate, start, clock, channel.name))
    return found


def _channels(
    source: Source, columns: Sequence[str | None], rate: float | None
) -> Iterable[Channel]:
    if isinstance(source, InMemory):
        return (arrays.read_data(source.data, column, rate) for column in columns)
    if read := _READERS.get(source.suffix.lower()):
        return (read(source, column, rate) for column in columns)
    return text.read_table(source, columns, rate)
