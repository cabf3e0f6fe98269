"""Specimens' features whose answer follows from a domain step's parameters, for self-tests."""

from collections.abc import Iterator

from mepat.assays.gum.mixing import SPOILERS
from mepat.assays.gum.vocabulary import SAME_COLOURS
from mepat.core.pipeline import Example
from mepat_protocol.bundle import Step

FAR = 1e5  # past any reach, unless the widening is nearly 1
MOST_WIDENING = 0.99


def domain_examples(domain: Step) -> Iterator[Example]:
    """Features by name, each with the code of their refusal or None."""
    return (_of_tints if domain.name == SAME_COLOURS.name else _of_lab)(domain)


def _ends(domain: Step, *axes: str) -> dict[str, list[float]]:
    """A pale and a vivid colour at the two ends of the mixing line."""
    return {
        f"{end}_{axis}": [value]
        for axis in axes
        for end, value in zip(("pale", "vivid"), domain.numbers(axis), strict=True)
    }


def _of_lab(domain: Step) -> Iterator[Example]:
    usual, span = _ends(domain, "red", "yellow"), domain.numbers("area_mm2")
    light, red, yellow = domain.numbers("usual")
    along_red, along_yellow = domain.numbers("light_slopes")
    for end in ("pale", "vivid"):
        redder, yellower = usual[f"{end}_red"][0] - red, usual[f"{end}_yellow"][0] - yellow
        usual[f"{end}_light"] = [light + along_red * redder + along_yellow * yellower]
    usual |= {"area_mm2": [sum(span) / 2]} if span else {}
    yield usual, None
    for far in (FAR, -FAR):
        yield usual | {"pale_light": [far]}, None
        yield usual | {"pale_light": [far], "vivid_light": [far]}, "another-brightness"
    if domain.number("widening") < MOST_WIDENING:
        yield usual | {"vivid_yellow": [FAR]}, "another-gum"
    if span:
        yield usual | {"area_mm2": [span[1] + 1]}, "wafer-size"


def _of_tints(domain: Step) -> Iterator[Example]:
    usual = _ends(domain, "green", "blue")
    usual |= {name: [0.0] for name in ("typical_relief", *SPOILERS)}
    yield usual, None
    yield usual | {"pale_green": usual["vivid_green"], "pale_blue": usual["vivid_blue"]}, None
    yield usual | {"burnt_share": [2.0]}, "glare"
    yield usual | {"clipped_share": [2.0]}, "another-brightness"
    yield usual | {"dullness": [FAR]}, "faded-colours"
    if domain.number("widening") < MOST_WIDENING:
        yield usual | {"vivid_blue": [FAR]}, "another-gum"
