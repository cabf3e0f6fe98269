"""The steps by which a bundle judges one side alone, or gives a percentile."""

from mepat.assays.gum import MOST_STROKES
from mepat.assays.gum.vocabulary import ORDERED
from mepat_protocol.vocabulary import Numbers, StepDefinition

ONE_SIDE = StepDefinition(
    "gum.one_side", {name: ORDERED.parameters[name] for name in ("least", "most")}, since="1.1"
)
PERCENTILE = StepDefinition(
    "gum.percentile",
    {
        "strokes": Numbers(1, MOST_STROKES, whole=True),
        "percentiles": Numbers(-1e6, 1e6, count=(99, 99), rising=True),
    },
    "decision",
    since="1.1",
)
