"""The headers of recorders' text exports: one function for each maker.

Each takes a file's first lines, and gives None unless they are that maker's.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from mepat.readers.dates import TIME_OF_DAY
from mepat.readers.refusals import unreadable, unsupported
from mepat.readers.signals.headers import Header, Track, cells_of, fields_of, separator_of
from mepat.readers.signals.layout import is_moment, number
from mepat.readers.tables import parse_number
from mepat.readers.time_units import SECONDS_IN, heading_words

_NUMBER = r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"
_STARTS_AS_SAMPLE = re.compile(r'[ \t,;"]*(?:[-+]?[.,]?\d|NaN\b)')
_LINE_OF_WORDS = re.compile(r"^(?!NaN\b)[A-Za-z*].*\n?", re.MULTILINE)


def recorder_header(lines: list[str]) -> Header | None:
    """What the maker's header states, or None for a plain table."""
    for maker, read in _MAKERS.items():
        try:
            header = read(lines)
        except (ValueError, LookupError, StopIteration, ArithmeticError, TypeError) as error:
            cause = f"its {maker} header is incomplete, or no samples follow it."
            raise unreadable(cause, "Export it again, and leave the header as it is.") from error
        if header:
            return header
    return None


def _first_sample(lines: list[str], start: int = 0) -> int:
    return next(n for n in range(start, len(lines)) if _STARTS_AS_SAMPLE.match(lines[n]))


def _rate_of(interval: str) -> float:
    """Hz, from an interval such as '0.01 s' or '10 msec/sample'."""
    size, unit = interval.split(maxsplit=1)
    return round(1 / (parse_number(size) * SECONDS_IN[heading_words(unit)[0]]), 6)


def _moment(text: str, form: str) -> datetime | None:
    """None where a header's date is left out or made anonymous."""
    with suppress(ValueError):
        whole, fraction = re.findall(r"^(.*?:\d+)(?:[.,](\d+))?$|$", text.strip())[0]
        return datetime.strptime(whole, form) + timedelta(seconds=float(f"0.{fraction}"))
    return None


def _labchart(lines: list[str]) -> Header | None:
    """`Key=` lines, again before each block. Date and time columns are optional."""
    if not re.match(r'"?(Interval|ExcelDateTime|TimeFormat|DateFormat|ChannelTitle)=', lines[0]):
        return None
    mark, first = separator_of(lines[0]), _first_sample(lines)
    fields = fields_of(lines[:first], mark)
    cells = cells_of(lines[first].partition("#")[0].rstrip(mark + " "), mark)
    titles = fields.get("ChannelTitle=") or fields.get("Range=") or cells[1:]
    before = len(cells) - len(titles)
    names = fields.get("ChannelTitle=") or [str(n + 1) for n in range(len(titles))]
    rate = _rate_of(fields["Interval="][0]) if "Interval=" in fields else None
    time = before - 1 if before > 0 else None
    days = number(fields.get("ExcelDateTime=", [""])[0])
    later: list[float] = []

    def tidy(text: str) -> str:
        for line in _LINE_OF_WORDS.findall(text) if "=" in text else ():
            [(key, values)] = fields_of([line], mark).items()
            if key == "ExcelDateTime=":
                later.append((parse_number(values[0]) - days) * 86400)
            elif key in ("Interval=", "ChannelTitle=") and (time is None or values != fields[key]):
                cause = "its blocks differ in their channels or rate, or have no times."
                raise unsupported(cause, "Export one block to a file.")
        return _LINE_OF_WORDS.sub("", text) if "=" in text else text

    tracks = [Track(name, max(before, 0) + n, time, rate) for n, name in enumerate(names)]
    clock = datetime(1899, 12, 30) + timedelta(0, round(days * 86400, 3)) if days > 0 else None
    return Header(first, mark, tracks, clock, tidy=tidy, later_blocks=later)


def _biopac(lines: list[str]) -> Header | None:
    """AcqKnowledge: interval, count, each channel's name and unit, headings, sample counts."""
    at = next((n for n, line in enumerate(lines[:5]) if re.search(r"\d \w+/sample", line)), None)
    if at is None or not (stated := re.match(r"(\d+) channels?", lines[at + 1])):
        return None
    count, rate = int(stated[1]), _rate_of(lines[at])
    first = at + 2 + 2 * count
    titles = [line.strip(" \t,;") for line in lines[at + 2 : first : 2]]
    mark = separator_of(lines[first]) if re.search("[\t;,]", lines[first]) else "\t"
    headings = cells_of(lines[first].rstrip(mark), mark)
    if _STARTS_AS_SAMPLE.match(lines[first]):  # older releases write no headings
        headings = ["s"] * (len(headings) - count) + [f"CH{n + 1}" for n in range(count)]
    else:
        counts = [cell for cell in cells_of(lines[first + 1], mark) if cell]
        whole = len(counts) == count and all(map(str.isdigit, counts))
        first += 2 if whole or "samples" in lines[first + 1] else 1
    time = 0 if len(headings) > count else None
    tracks = [
        Track(headings[index], index, time, rate, title)
        for index, title in enumerate(titles, len(headings) - count)
    ]
    return Header(first, mark, tracks, time_unit=headings[0].lower(), padded=True)


def _labview(lines: list[str]) -> Header | None:
    """A measurement file: no X column, one, or one for each channel; headers may recur."""
    if not lines[0].startswith("LabVIEW Measurement"):
        return None
    at = next(n for n, line in enumerate(lines) if line.startswith("X_Value"))
    mark = lines[at][len("X_Value")]
    fields, headings = fields_of(lines[:at], mark), cells_of(lines[at], mark)
    timed = fields.get("X_Columns") != ["No"]
    steps = iter([step for step in fields.get("Delta_X", []) if step])
    tracks, time = [], 0
    for index, name in enumerate(headings):
        if name == "X_Value":
            time = index
        elif name not in ("Comment", ""):
            rate = None if timed else _rate_of(f"{next(steps)} s")
            tracks.append(Track(name, index, time if timed else None, rate))
    start = " ".join(fields.get(key, [""])[0] for key in ("Date", "Time"))

    def tidy(text: str) -> str:
        if "End_of_Header" in text or "X_Value" in text or "Channels" in text:
            return re.sub(r"(?m)^\s*\n", "", _LINE_OF_WORDS.sub("", text))
        return text

    clock = _moment(start, "%Y/%m/%d %H:%M:%S")
    return Header(at + 1, mark, tracks, clock, padded=True, tidy=tidy)


def _emgworks(lines: list[str]) -> Header | None:
    """Delsys EMGworks: a `Label:` line for each channel, and `X[s]` before those of each rate."""
    at = next((n for n, line in enumerate(lines) if re.match(r'"?X ?\[s\]"?[,;\t]', line)), None)
    if at is None:
        return None
    mark = separator_of(lines[at])
    tracks, time = [], 0
    for index, name in enumerate(cells_of(lines[at], mark)):
        if re.fullmatch(r"X ?\[s\]", name):
            time = index
        elif name:
            tracks.append(Track(name, index, time, alias=re.sub(r"\s*\[.*\]$", "", name)))
    return Header(at + 1, mark, tracks, padded=True)


def _trigno_discover(lines: list[str]) -> Header | None:
    """Delsys Trigno Discover: rows of sensors, modes, channels and rates; times are optional."""
    if not re.match(r"Application:.*Trigno Discover", lines[0]):
        return None
    at = next(n for n, line in enumerate(lines) if re.search(r"\d Hz", line))
    mark = separator_of(lines[0])
    sensors, _, headings, rates = (cells_of(line, mark) for line in lines[at - 3 : at + 1])
    tracks, sensor = [], ""
    for index, (name, rate) in enumerate(zip(headings, rates, strict=False)):
        sensor = "".join(sensors[index : index + 1]) or sensor
        if rate.endswith("Hz"):
            time = index - 1 if index and "Time Series" in headings[index - 1] else None
            hertz = parse_number(rate.split()[0])
            tracks.append(Track(f"{sensor}: {name}", index, time, hertz, name))
    return Header(at + 1 + bool(re.search(r"\d s\b", lines[at + 1])), mark, tracks, padded=True)


def _opensignals(lines: list[str]) -> Header | None:
    """PLUX and BITalino: a line of JSON, with the columns of each device side by side."""
    if not lines[0].startswith("# OpenSignals"):
        return None
    devices = json.loads(lines[1].lstrip("# "))
    tracks, index = [], 0
    for address, device in sorted(devices.items(), key=lambda item: item[1].get("position", 0)):
        columns, rate = device["column"], float(device["sampling rate"])
        labels = device.get("label") or columns[1:]
        for place, label in enumerate(labels, len(columns) - len(labels)):  # the analogue ones
            name = f"{address} {label}" if len(devices) > 1 else label
            tracks.append(Track(name, index + place, None, rate, columns[place]))
        index += len(columns)
    clock = _moment(f"{device.get('date')} {device.get('time')}", "%Y-%m-%d %H:%M:%S")
    counter = 0 if columns[0] == "nSeq" else None
    return Header(_first_sample(lines), "\t", tracks, clock, counter=counter)


def _openbci(lines: list[str]) -> Header | None:
    """The GUI's raw file: a sample index, channels, and the time at which each packet arrived."""
    if not lines[0].startswith("%OpenBCI"):
        return None
    first = _first_sample(lines)
    rate = parse_number(re.findall(rf"Sample Rate = ({_NUMBER})", "\n".join(lines[:first]))[0])
    mark, above = separator_of(lines[first]), lines[first - 1]
    headings = [] if above.startswith("%") else cells_of(above, mark)
    if re.fullmatch(r"(?:0\.0[,\t] ?)+0\.0", lines[first]):  # a placeholder, with no time
        first += 1
    cells = cells_of(lines[first], mark)
    stamps = [n for n, cell in enumerate(cells) if is_moment(cell) or 1e9 < number(cell) < 4e12]
    time = stamps[0] if stamps else None
    names = headings + [str(n + 1) for n in range(len(headings), len(cells))]
    tracks = [
        Track(names[n], n, time, rate, str(n + 1))
        for n in range(1, len(cells))
        if n not in stamps and not names[n].startswith("Timestamp")
    ]
    return Header(first, mark, tracks, time_unit="", counter=0)


def _actigraph(lines: list[str]) -> Header | None:
    """ActiLife's raw export: ten lines, then optional headings and time stamps."""
    if "Data File Created By ActiGraph" not in lines[0]:
        return None
    first = _first_sample(lines)
    top = "\n".join(line.rstrip(",;") for line in lines[:first])
    if re.search(r"Epoch Period \(hh:mm:ss\) .*[1-9]", top):
        raise unsupported("it holds ActiGraph's counts for each epoch.", "Export the raw data.")
    rate = parse_number(re.findall(r"at (\d+) Hz", lines[0])[0])
    form = [*re.findall(r"date format (.+?) at ", lines[0]), "M/d/yyyy"][0]
    order = "".join(dict.fromkeys(re.findall("[dmy]", form.lower())))
    codes = {"yyyy": "%Y", "yy": "%y", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"}
    form = re.sub("y+|M+|d+", lambda part: codes[part[0]], form)
    start = " ".join(re.findall(rf"Start {key} (.*)", top)[0] for key in ("Date", "Time"))
    mark = separator_of(lines[first])
    cells = cells_of(lines[first], mark)
    stamped = int(":" in cells[0])
    names = ["Timestamp"] * stamped + [f"Accelerometer {axis}" for axis in "XYZ"]
    names = names if lines[first - 1].startswith("--") else cells_of(lines[first - 1], mark)
    time = 0 if is_moment(cells[0]) and re.search(r"\d{4}.*:", cells[0]) else None
    tracks = [Track(name, n, time, rate, str(n + 1)) for n, name in enumerate(names)][stamped:]
    order = "ymd" if cells[0][:4].isdigit() else order
    return Header(first, mark, tracks, _moment(start, f"{form} %H:%M:%S"), date_order=order)


def _empatica(lines: list[str]) -> Header | None:
    """The E4: a row of start times in UTC, as dates or seconds since 1970, then a row of rates."""
    mark = separator_of(lines[0])
    if not re.match(r"\d{10}\b|\d{4}-\d\d-\d\d \d", lines[0]) or len(lines) < 3:
        return None
    starts = [_seconds_since_1970(cell) for cell in cells_of(lines[0], mark)]
    rates = [number(cell) for cell in cells_of(lines[1], mark)]
    if len({*starts, *rates}) != 2 or len(starts) != len(rates) or not 0 < rates[0] < 1e4:
        return None
    axes = "xyz" if len(rates) == 3 else [""] * len(rates)
    tracks = [Track(str(n + 1), n, None, rates[0], axis) for n, axis in enumerate(axes)]
    return Header(2, mark, tracks, datetime.fromtimestamp(starts[0], UTC))


def _seconds_since_1970(cell: str) -> float:
    moment = _moment(cell, "%Y-%m-%d %H:%M:%S")
    return moment.replace(tzinfo=UTC).timestamp() if moment else number(cell)


def _arduino(lines: list[str]) -> Header | None:
    """The Serial Monitor with time stamps. Lines unlike the usual one are the sketch's messages."""
    stamp = rf"({TIME_OF_DAY.pattern.replace('(', '(?:')}) -> "
    printed = [line.partition(" -> ")[2].strip() for line in lines if re.match(stamp, line)]
    if 2 * len(printed) <= sum(map(bool, lines)):
        return None
    value = r"(?<![A-Za-z_\d])(?:-?\d+(?:\.\d+)?|nan|inf|ovf)(?!\w*\s*[:=])"
    shapes = Counter(tuple(map(str.strip, re.split(value, line))) for line in printed)
    shape = next(each for each, _ in shapes.most_common() if len(each) > 1)
    labels = [re.sub(r"^\W+|\W+$", "", part) for part in shape[:-1]]
    headings = (re.split(r"\s*[,;\t]\s*|\s+", line) for line in printed[:20])
    named = (h for h in headings if len(h) == len(labels) > 1 and not re.search(value, " ".join(h)))
    labels = labels if any(labels) else next(named, labels)
    between = rf"[ \t]*({value})(?![\d.])[ \t]*"
    row = re.compile(rf"(?m)^{stamp}[ \t]*{between.join(map(re.escape, shape))}[ \t]*$")

    def tidy(text: str) -> str:
        return "".join("\t".join(cells) + "\n" for cells in row.findall(text)).replace("ovf", "nan")

    tracks = [Track(label or str(n), n, 0, alias=str(n)) for n, label in enumerate(labels, 1)]
    return Header(0, "\t", tracks, tidy=tidy)


_MAKERS = {
    "LabChart": _labchart,
    "BIOPAC": _biopac,
    "LabVIEW": _labview,
    "EMGworks": _emgworks,
    "Trigno Discover": _trigno_discover,
    "OpenSignals": _opensignals,
    "OpenBCI": _openbci,
    "ActiGraph": _actigraph,
    "Empatica": _empatica,
    "Arduino": _arduino,
}
