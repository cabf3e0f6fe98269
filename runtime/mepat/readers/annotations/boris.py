"""Events from a BORIS project, in which a state's start and its stop are written alike."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mepat.readers.annotations.events import Event, noted_count, pair_states, parse_time
from mepat.readers.refusals import unreadable
from mepat.readers.tables import read_text


def read_boris(path: Path) -> list[Event]:
    """The events of every observation, with a state's rows joined in pairs."""
    try:
        rows = list(_rows(json.loads(read_text(path))))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        remedy = "Open it in BORIS and save it again."
        raise unreadable("not a whole BORIS project.", remedy) from error
    return pair_states(rows)


def _rows(project: dict[str, Any]) -> Iterator[tuple[Event, str]]:
    behaviours = project["behaviors_conf"].values()
    states = {each["code"] for each in behaviours if "state" in each["type"].lower()}
    for name, observation in project["observations"].items():
        running: set[tuple[str, str]] = set()
        for time, subject, code, *notes in sorted(observation["events"], key=lambda row: row[0]):
            status = "POINT"
            if code in states:
                running ^= {(subject, code)}
                status = "START" if (subject, code) in running else "STOP"
            seconds, clock = parse_time(str(time))
            place, count = f"observation '{name}' at {time} s", noted_count(notes[:2])
            who = name, subject
            yield (
                Event(seconds, seconds, code, place, count=count, subject=who, clock=clock),
                status,
            )
