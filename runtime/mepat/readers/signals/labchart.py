"""One channel of LabChart's MATLAB export, which keeps every channel and block in one vector."""

from datetime import datetime, timedelta
from typing import Any

import numpy as np

from mepat.readers.refusals import unreadable, unsupported
from mepat.readers.signals.columns import Channel, sensor_column

VARIABLES = {"data", "datastart", "dataend", "samplerate", "titles"}
_DATENUM_OF_1970 = 719529


def labchart_channel(content: dict[str, Any], column: str | None) -> Channel:
    """The channel titled `column`, with each block at the time at which it was recorded."""
    titles = [str(title).strip() for title in np.atleast_1d(content["titles"])]

    def table(name: str) -> np.ndarray:  # channels × blocks
        return np.reshape(content[name], (len(titles), -1)).astype(float)

    recorded = np.flatnonzero((table("datastart") > 0).any(axis=1)).tolist()  # else it is −1
    index = sensor_column(titles, recorded, column, all_sensors=True)
    starts, ends, rates = (table(name)[index] for name in ("datastart", "dataend", "samplerate"))
    blocks = np.flatnonzero(starts > 0)
    data = np.ravel(content["data"])
    if ends.max() > len(data):
        raise unreadable("LabChart's data is cut short.", "Export it again.")
    parts = [data[int(starts[b]) - 1 : int(ends[b])].astype(float) for b in blocks]
    if "scaleunits" in content:  # saved as 16-bit integers
        offsets, units = table("scaleoffset")[index], table("scaleunits")[index]
        parts = [(part + offsets[b]) * units[b] for part, b in zip(parts, blocks, strict=True)]
    days = np.ravel(content.get("blocktimes", []))
    dated = len(days) == len(starts) and days[0] > _DATENUM_OF_1970
    clock = None
    if dated:
        seconds = round((days[0] - _DATENUM_OF_1970) * 86400, 3)
        clock = datetime(1970, 1, 1) + timedelta(seconds=seconds)
    rate = float(rates[blocks[0]])
    if blocks.tolist() == [0]:
        return Channel(parts[0], rate=rate, clock=clock, name=titles[index])
    if not dated or blocks[0] or (rates[blocks] != rate).any():
        cause = "its blocks differ in their channels or rate, or have no times."
        raise unsupported(cause, "Export one block to a file.")
    begins = np.rint((days[blocks] - days[0]) * 86400 * rate)
    places = [begin + np.arange(len(part)) for begin, part in zip(begins, parts, strict=True)]
    return Channel(np.concatenate(parts), np.concatenate(places) / rate, rate, clock, titles[index])
