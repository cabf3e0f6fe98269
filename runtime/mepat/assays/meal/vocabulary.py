"""The steps that a meal bundle may name. spec/meal.md defines each."""

from mepat.assays.meal.microstructure import BITE, CHEW, PAUSE, SWALLOW
from mepat.assays.meal.sensor import SENSOR
from mepat_protocol.vocabulary import Numbers, StepDefinition, Texts

FEATURES = (*BITE, *CHEW, *SWALLOW, *PAUSE, *SENSOR)
TARGETS = {"mass": "g", "energy": "kcal"}
ENDINGS = ("", "_low", "_high", "_for_sums")  # of a target's four scores

_CODINGS = ("none", "points", "spans")
_EACH_FEATURE = (1, len(FEATURES))

EVENTS = StepDefinition(
    "meal.events",
    {
        "bites": Texts(_CODINGS, "spans"),
        "bouts": Texts(("none", "spans"), "spans"),
        "swallows": Texts(_CODINGS, "spans"),
    },
)
SIGNAL = StepDefinition(
    "meal.signal",
    {
        "band": Numbers(0, 25, (0.3, 5), count=(2, 2), rising=True),
        "rate": Numbers(50, 50, 50),
        "bins": Numbers(2, 256, 16, whole=True),
        "periods": Numbers(0.1, 4, (0.3, 2), count=(2, 2), rising=True),
        "shortest": Numbers(1, 60, 1),
    },
)
AMOUNTS = StepDefinition(
    "meal.amounts", {"targets": Texts(tuple(TARGETS), count=(1, 2))}, "decision"
)
RANGE = StepDefinition(
    "meal.range",
    {
        "features": Texts(FEATURES, count=_EACH_FEATURE),
        "low": Numbers(0, 1e15, count=_EACH_FEATURE),
        "high": Numbers(0, 1e15, count=_EACH_FEATURE),
    },
    "domain",
)
VOCABULARY = (EVENTS, SIGNAL, AMOUNTS, RANGE)
