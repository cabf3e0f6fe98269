"""A meal's duration, counts and rates in words."""

from mepat.core.results import Values
from mepat.documents.wording import counted

_RATES = {
    "eating_rate": "{:,.1f} g/min",
    "bite_size": "{:,.1f} g a bite",
    "chews_per_gram": "{:,.1f} chews a gram",
}


def counts_in_words(values: Values) -> str:
    """As in "2 bites, 41 chews, 2 swallows in 35 s; 20.5 chews a bite"."""
    nouns = ("bite", "chew", "swallow")
    counts = {noun: values.get(f"{noun}s") for noun in nouns}
    told = {noun: counted(count, noun) for noun, count in counts.items() if count is not None}
    if "recording" in (source := values.get("chews_from") or ""):
        told["chew"] += f" ({'some ' * (source != 'recording')}counted from the recording)"
    line = ", ".join(told.values()) or "eating"
    if seconds := values.get("duration_seconds"):
        line += f" in {seconds:.1f} s" if seconds < 120 else f" in {seconds / 60:.1f} min"
    if (each := values.get("chews_per_bite")) is not None:
        line += f"; {each:.1f} chews a bite"
    return line


def rates_in_words(values: Values) -> str:
    """The outcomes that rest on the mass, and which mass that is; empty if there is none."""
    told = []
    for name, form in _RATES.items():
        if values.get(name) is not None:
            low, high = values.get(f"{name}_low"), values.get(f"{name}_high")
            span = "" if low is None or high is None else f" ({low:,.1f} to {high:,.1f})"
            told.append(form.format(values[name]) + span)
    weighed = values.get("weighed_mass")
    basis = f"the weighed {weighed:g} g" if weighed else "the estimated mass"
    return f"by {basis}: {', '.join(told)}" if told else ""
