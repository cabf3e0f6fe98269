"""One tier's or one person's events, of a file that holds several."""

from collections import Counter

from mepat.readers.annotations.events import Event
from mepat.readers.annotations.labels import label_key
from mepat.readers.refusals import bad_annotations
from mepat_protocol.errors import Refusal


def of_tier(events: list[Event], tier: str) -> list[Event]:
    """The events of that tier, or of those that it joins with "+"."""
    filled = dict.fromkeys(event.tier for event in events if event.tier)
    wanted = [tier] if tier in filled else [each.strip() for each in tier.split("+")]
    for name in (name for name in wanted if name not in filled):
        remedy = f"Choose from: {', '.join(filled)}." if filled else "Leave out {tiers}."
        raise bad_annotations(f"it has no tier '{name}' with annotations.", remedy)
    return [event for event in events if event.tier in wanted]


def of_subject(events: list[Event], subject: str) -> list[Event]:
    """Without the others' events, if the file names `subject` at all."""
    own = {who for who in {e.subject for e in events} if label_key(subject) in map(label_key, who)}
    return [event for event in events if event.subject in own or not own or not any(event.subject)]


def check_one_meal(events: list[Event]) -> None:
    """Refuse events of several people or observations."""
    named = {" / ".join(filter(None, event.subject)) for event in events} - {""}
    subjects = sorted({label_key(name): name for name in sorted(named)}.values())
    if len(subjects) > 1:
        raise Refusal(
            f"it holds several people or observations ({', '.join(subjects[:4])}).",
            "Export one to a file, or pick one with {subject} or the sheet's column.",
            code="several-subjects",
            choices=_telling_names({event.subject for event in events if any(event.subject)})[:40],
        )


def _telling_names(subjects: set[tuple[str, ...]]) -> list[str]:
    """The names of observations or people that each pick out one of `subjects`."""
    uses = Counter(name for who in subjects for name in set(who) if name)
    return sorted(name for name, count in uses.items() if count == 1)
