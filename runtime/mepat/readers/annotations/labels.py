"""What a coder's labels stand for: bite, chew, swallow, or nothing."""

import functools
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from mepat.readers.annotations.events import COUNT, Event
from mepat.readers.refusals import bad_annotations, unknown_label
from mepat.readers.tables import column_key

KINDS = ("bite", "chew", "swallow", "ignore")
LABELS = {
    **dict.fromkeys(("bite", "bites", "biting"), "bite"),
    **dict.fromkeys(("chew", "chews", "chewing", "chewing_bout", "chewing_sequence"), "chew"),
    **dict.fromkeys(("swallow", "swallows", "swallowing"), "swallow"),
    **dict.fromkeys(("rest", "pause", "talking", "walking", "episode", "no_data"), "ignore"),
}

_COUNT_LAST = re.compile(rf"(.*?)[\s:=,(]*(?:\b[xn×]=?\s*)?({COUNT})(?:\s*chews?)?\)?", re.I)
_COUNT_FIRST = re.compile(rf"({COUNT})\s*(\D+)")
_LONGEST_COUNTED_LABEL = 80
_EATING = re.compile(
    r"eat(s|ing|en)?|ate|(chew|masti[cg]|munch|crunch|ingest).*|feeding|intake"
    r"|kauen|kauwen|essen|eten|comer|comiendo|manger|mâcher"
)


def left_out_in_words(unknown: Sequence[str]) -> str:
    """The first eight labels that were left out, as every message names them."""
    return f"labels left out: {', '.join(map(repr, unknown[:8]))}"


def left_out_line(unknown: Sequence[str]) -> str:
    """A further line for a result in the terminal, if any labels were left out."""
    return f"\n  {left_out_in_words(unknown)}; map any that should count" if unknown else ""


@functools.lru_cache
def label_key(label: str) -> str:
    """A label or a name without case, spacing or variant letters."""
    return column_key(normalize("NFKC", label))


def label_map(labels: Mapping[str, str]) -> dict[str, str]:
    """The usual labels and a study's own, without case or spacing, each with its kind."""
    names = dict(LABELS)
    for label, meaning in labels.items():
        kind = LABELS.get(label_key(meaning), label_key(meaning))
        if kind not in KINDS:
            raise unknown_label(
                f"The label '{label}' is mapped to '{meaning}'.",
                "Use bite, chew, swallow or ignore.",
            )
        names[label_key(label)] = kind
    return names


def kind_of(event: Event, names: Mapping[str, str]) -> tuple[str | None, str]:
    """The kind by the label, by the label without its number, or by the tier; and that number."""
    tier = names.get(label_key(event.tier)) if event.tier else None
    if tier == "ignore":
        return tier, ""
    if (key := label_key(event.label)) in names and (key or not tier):
        return names[key], ""
    word, count = event.label, ""
    if len(word) <= _LONGEST_COUNTED_LABEL:
        if match := _COUNT_FIRST.fullmatch(word):
            count, word = match.groups()
        elif match := _COUNT_LAST.fullmatch(word):
            word, count = match.groups()
    key = label_key(word).strip("_")
    return (names.get(key) if key else None) or tier, count


def check_labels(unknown: tuple[str, ...], names: Mapping[str, str], *, any_known: bool) -> None:
    """Refuse `unknown` labels if they are all there is, or if one seems to mean eating."""
    remedy = "to bite, chew, swallow or ignore, with {labels} OWN=KIND or [labels] in study.toml"
    if unknown == ("",) and not any_known:
        raise bad_annotations("it has no label column, or an empty one.", "Add one headed 'label'.")
    if unknown and not any_known:
        listed = ", ".join(f"'{label}'" for label in unknown[:8])
        raise unknown_label(
            f"no label is bite, chew or swallow; it has {listed}.",
            f"Map them {remedy}.",
            choices=list(unknown[:40]),
        )
    meant = [name for name, kind in names.items() if kind != "ignore"]
    for label in unknown[:1000]:
        words = re.findall(r"[^\W_]+", label_key(label))
        within = [word for word in words if word in meant]
        within += ["chew" for word in words if _EATING.fullmatch(word)]
        if close := within or get_close_matches(label_key(label), meant, n=1, cutoff=0.85):
            raise unknown_label(
                f"is '{label}' meant as '{close[0]}'?",
                f"Correct it, or map it {remedy}.",
                choices=list(unknown[:40]),
            )
