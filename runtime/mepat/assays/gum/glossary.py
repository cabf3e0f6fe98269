"""The gum test's figures of performance, in words."""

from mepat.assays.gum.efficiency import MOST_FLAGGED
from mepat.core.glossary import Definition, Glossary

_EITHER_SIDE = {
    "half_found": Definition(
        "People found, of those who chew half as well",
        "%",
        "higher",
        clause="it found {} of those who chew half as well (healthy people at half the strokes "
        "stood in for them)",
        absent="How often it finds a person who chews half as well was not measured.",
        term="a share of half-as-good chewers found",
    ),
    "not_normal": Definition(
        "Healthy people wrongly flagged",
        "%",
        "lower",
        clause="it wrongly flagged {} of healthy people",
        term="a share of healthy people flagged",
        unproven_above=MOST_FLAGGED,
    ),
    "mae": Definition(
        "Average error of the estimate",
        "strokes",
        "lower",
        1,
        clause="the estimate was off by {} on average",
        term="a mean absolute error",
    ),
    "answered": Definition(
        "Specimens that got a result",
        "%",
        "higher",
        clause="it gave an answer for {} of specimens",
        term="a yield of usable results",
    ),
    "bias": Definition("Average over- or underestimate", "strokes", "nearer 0", 1, term="a bias"),
    "coverage": Definition("90% intervals that hold the strokes made", "%", "nearer 90%"),
    "spearman": Definition(
        "Specimens put in the right order, as a rank correlation up to 1",
        "",
        "higher",
        2,
        term="a Spearman correlation",
    ),
    "class_mae": Definition("Average error of the stroke class", "strokes", "lower", 1),
    "accuracy": Definition("Specimens given exactly the right stroke class", "%", "higher"),
    "mcc": Definition("Stroke classes right beyond chance, from 0 to 1", "", "higher", 2),
}
_SCATTER = Definition(
    "Scatter between one person's repeats",
    "strokes",
    "lower",
    1,
    term="a standard error of measurement",
)

GLOSSARY = Glossary(
    {
        **_EITHER_SIDE,
        "class_sensitivity": Definition("Specimens of this class given it", "%", "higher"),
        "class_specificity": Definition("Other specimens not given it", "%", "higher"),
        "class_accuracy": Definition("All specimens rightly given it or not", "%", "higher"),
        "sem": _SCATTER,
        "sem_at_{}": _SCATTER.variant("at {} strokes"),
        "bias_at_low_strokes": _EITHER_SIDE["bias"].variant("at the lower stroke counts"),
        "bias_at_high_strokes": _EITHER_SIDE["bias"].variant("at the higher stroke counts"),
        "feature_shift": Definition(
            "How far the scans differ from the calibration's", "standard deviations", "lower", 1
        ),
        "error_that_adapting_removes": Definition(
            "Error that adapting would remove", "strokes", "lower", 2
        ),
        **{f"{name}_one_side": d.variant("from one side") for name, d in _EITHER_SIDE.items()},
        "sem_one_side": _SCATTER.variant("from one side"),
        "sem_at_{}_one_side": _SCATTER.variant("at {} strokes, from one side"),
    },
    ("mae", "answered"),
    {
        "single_feature_z_score": "best single colour measure",
        "hue_variance_z_score": "hue variance alone",
    },
)
