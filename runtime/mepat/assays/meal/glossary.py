"""The meal test's figures of performance, in words."""

from mepat.assays.meal.vocabulary import TARGETS
from mepat.core.glossary import Definition, Glossary


def _of(target: str, unit: str) -> dict[str, Definition]:
    name = target.capitalize()
    return {
        f"{target}_mape": Definition(
            f"{name}: average error for one meal",
            "%",
            "lower",
            1,
            clause=f"the {target} was off by {{}} on average",
            term=f"a mean absolute percentage error of {target}",
        ),
        f"{target}_bias": Definition(f"{name}: average over- or underestimate", unit, "nearer 0"),
        f"{target}_sum_bias": Definition(f"{name}: error of all meals' total", "%", "nearer 0", 1),
        f"{target}_coverage": Definition(
            f"{name}: 90% intervals that hold the true amount", "%", "nearer 90%"
        ),
        f"{target}_lower_limit": Definition(
            f"{name}: lower limit for 95% of meals' errors", unit, "nearer 0"
        ),
        f"{target}_upper_limit": Definition(
            f"{name}: upper limit for 95% of meals' errors", unit, "nearer 0"
        ),
    }


GLOSSARY = Glossary(
    {
        **{name: each for pair in TARGETS.items() for name, each in _of(*pair).items()},
        "answered": Definition("Meals that got a result", "%", "higher"),
    },
    tuple(f"{target}_mape" for target in TARGETS),
    {
        "smooth_constant": "the likeliest meal for all",
        "mean_meal": "the average meal for all",
        "bite_count": "counting bites",
        "chew_count": "counting chews",
        **{f"{kind}_model": f"{kind} features only" for kind in ("bite", "chew", "swallow")},
        "sensor_model": "sensor features only",
    },
)
