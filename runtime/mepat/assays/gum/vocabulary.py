"""The steps that a gum bundle may name. spec/gum.md defines each."""

from mepat.assays.gum import MOST_STROKES
from mepat_protocol.bundle import Recipe
from mepat_protocol.vocabulary import Numbers, StepDefinition

MOST_CLASSES = 32
_STROKES = Numbers(0, MOST_STROKES, count=(2, MOST_CLASSES), whole=True, rising=True)

GRID = StepDefinition(
    "gum.grid",
    {
        "sides": Numbers(1, 2, 1, whole=True),
        "pixel_mm": Numbers(0.15, 0.5, 0.2),
        "margin_mm": Numbers(0, 2, 0.4),
    },
)
SCALE_FREE_GRID = StepDefinition(
    "gum.grid", {"sides": Numbers(1, 2, 1, whole=True)}, version=2, since="1.1"
)
OUTLINE = StepDefinition(
    "gum.outline",
    {
        "tint": Numbers(1, 50, 4),
        "lightness_share": Numbers(0.1, 1, 0.7),
        "thinnest_mm": Numbers(1, 6, 3),
        "smallest_mm2": Numbers(50, 2000, 100),
    },
)
MEAN_SHIFT = StepDefinition(
    "gum.mean_shift",
    {
        "spatial_mm": Numbers(0.5, 2.5, 1.6),
        "colour_radius": Numbers(1, 100, 20),
        "distance_weight": Numbers(0, 200, 25),
    },
)
COLOUR = StepDefinition("gum.colour", {"bins": Numbers(4, 256, 100, whole=True)})
TINT = StepDefinition("gum.tint", {"end_share": Numbers(0.01, 0.5, 0.05)})
TEXTURE = StepDefinition("gum.texture", {"levels": Numbers(1, 8, 5, whole=True)})
SHAPE = StepDefinition("gum.shape", {})
MIXING = StepDefinition("gum.mixing", {}, since="1.1")

ONE_AGAINST_REST = StepDefinition("gum.one_against_rest", {"strokes": _STROKES}, "decision")
ORDERED = StepDefinition(
    "gum.ordered",
    {
        "strokes": _STROKES,
        "thresholds": Numbers(0, MOST_STROKES, count=(1, MOST_CLASSES), rising=True),
        # For each class, the estimates of healthy people lie from `least` to `most`.
        "least": Numbers(-MOST_STROKES, 2 * MOST_STROKES, (), count=(0, MOST_CLASSES), rising=True),
        "most": Numbers(-MOST_STROKES, 2 * MOST_STROKES, (), count=(0, MOST_CLASSES), rising=True),
    },
    "decision",
)
SAME_GUM = StepDefinition(
    "gum.same_gum",
    {
        "red": Numbers(-128, 128, count=(2, 2)),
        "yellow": Numbers(-128, 128, count=(2, 2)),
        "reach": Numbers(1, 256),
        "widening": Numbers(0, 1, 0.3),
        "usual": Numbers(-128, 128, count=(3, 3)),
        "light_slopes": Numbers(-10, 10, count=(2, 2)),
        "light_reach": Numbers(1, 256),
        "area_mm2": Numbers(0, 1e6, (), count=(0, 2), rising=True),
    },
    "domain",
)
SAME_COLOURS = StepDefinition(
    "gum.same_colours",
    {
        "green": Numbers(-20, 20, count=(2, 2)),
        "blue": Numbers(-20, 20, count=(2, 2)),
        "reach": Numbers(0.01, 20),
        "widening": Numbers(0, 1, 0.3),
        "strongest_pale": Numbers(0, 20),
        "harshest": Numbers(0, 20),
        "dullest": Numbers(0, 1000),
        "most_burnt": Numbers(0, 1),
        "most_clipped": Numbers(0, 1),
    },
    "domain",
    since="1.1",
)

RECIPE_STEPS = (GRID, SCALE_FREE_GRID, OUTLINE, MEAN_SHIFT, COLOUR, TINT, TEXTURE, SHAPE, MIXING)
STEPS = (*RECIPE_STEPS, ONE_AGAINST_REST, ORDERED, SAME_GUM, SAME_COLOURS)


def is_scale_free(recipe: Recipe) -> bool:
    """Whether lengths come from each wafer's own size, and never from a dpi."""
    return recipe[GRID.name].version == SCALE_FREE_GRID.version
