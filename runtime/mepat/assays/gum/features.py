"""A specimen's features by name. A step runs only if one of its features is asked for."""

from collections.abc import Collection

from mepat.assays.gum import colour, flaws, mixing, shape, texture, tint
from mepat.assays.gum.specimens import Specimen
from mepat.assays.gum.vocabulary import COLOUR, GRID, MIXING, SHAPE, TEXTURE, TINT, is_scale_free
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal

MOST_ON_FRAME = 0.25  # of the outline; a wafer cut in half has 0.39
LEAST_PIXELS = 100


def feature_steps(recipe: Recipe) -> dict[str, str]:
    """Every feature that the recipe's steps can compute, with the name of its step."""
    names: dict[str, Collection[str]] = {
        COLOUR.name: colour.NAMES,
        TINT.name: tint.NAMES,
        SHAPE.name: shape.NAMES,
        MIXING.name: mixing.NAMES,
    }
    if TEXTURE.name in recipe:
        names[TEXTURE.name] = texture.texture_names(recipe[TEXTURE.name].integer("levels"))
    return {name: step for step in names if step in recipe for name in names[step]}


def needs_scale(recipe: Recipe) -> bool:
    """Whether the recipe has features in millimetres, for which a scan needs its dpi."""
    return TEXTURE.name in recipe or SHAPE.name in recipe


def specimen_features(specimen: Specimen, recipe: Recipe) -> list[float]:
    """The values of `recipe.features`."""
    if any(side.share_on_frame > MOST_ON_FRAME for side in specimen.sides):
        cause = "the wafer is cut off by the edge of the scan."
        raise Refusal(cause, "Scan all of it.", code="wafer-cut-off")
    if any(side.measured.sum() < LEAST_PIXELS for side in specimen.sides):
        cause = "the outline is too small or thin to measure."
        raise Refusal(cause, "Check it with {overlays}.", code="outline-too-small")
    step_of, sides = feature_steps(recipe), specimen.sides
    for side in sides:
        if side.scan.corrected:
            flaws.check_given_outline(side)
        if is_scale_free(recipe):
            flaws.check_side(side)
    steps = {step_of[name] for name in recipe.features}
    values: dict[str, float] = {}
    if COLOUR.name in steps:
        names = [name for name in recipe.features if step_of[name] == COLOUR.name]
        bins = recipe[COLOUR.name].integer("bins")
        values |= colour.colour_features(specimen.pixels(), bins, names)
    if TINT.name in steps:
        values |= tint.tint_features(sides, recipe[TINT.name].number("end_share"))
    if TEXTURE.name in steps:
        values |= texture.texture_features(sides, recipe[TEXTURE.name].integer("levels"))
    if SHAPE.name in steps:
        values |= shape.shape_features(sides, recipe[GRID.name].number("pixel_mm"))
    if MIXING.name in steps:
        values |= mixing.mixing_features([side.standard for side in sides])
    return [values[name] for name in recipe.features]
