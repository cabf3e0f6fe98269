"""The unit of time that a heading names, for signals and annotations alike."""

import math
import re
from unicodedata import normalize

_NAMES = {
    1e-9: "ns nsec nsecs nanos nanosecond nanoseconds",
    1e-6: "us μs usec usecs μsec micros microsecond microseconds",
    1e-3: "ms msec msecs millis millisec millisecs millisecond milliseconds",
    1.0: "s sec secs second seconds seg segundos sek sekunden secondes",
    60.0: "min mins minute minutes minuten minutos",
    3600.0: "h hr hrs hour hours",
    86400.0: "days",
}
SECONDS_IN = {name: seconds for seconds, names in _NAMES.items() for name in names.split()}
REMEDY = "Give the times in s, ms, min or h, and name that unit in the heading, as in 'time (s)'."

_NO_UNIT = {"elapsed", "relative", "rel", "utc", "unix", "posix", "epoch"}
_COUNTED = {"frames", "samples", "ticks"}
_IN_SECONDS = re.compile(r":s|\bss\.ms", re.IGNORECASE)  # as in mm:ss, and ELAN's ss.msec


def heading_words(heading: str) -> list[str]:
    """A heading's words in lower case, with camelCase parted and the micro sign as Greek mu."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])", " ", heading)
    parted = normalize("NFKC", parted)
    return re.findall(r"[a-zμ]+|[^\W\d_a-zμ]+", parted.lower())


def unit_of(heading: str) -> float | None:
    """The seconds in the heading's unit: None if it names none, and NaN for an unknown one."""
    if _IN_SECONDS.search(heading.replace("_", " ")):
        return 1.0
    bracketed = heading_words(" ".join(re.findall(r"[(\[](.*?)[)\]]", heading)))
    for found in (bracketed, heading_words(heading)):
        if units := {SECONDS_IN[word] for word in found if word in SECONDS_IN}:
            return units.pop() if len(units) == 1 else math.nan
    unknown = set(bracketed) - _NO_UNIT or _COUNTED.intersection(heading_words(heading))
    return math.nan if unknown else None
