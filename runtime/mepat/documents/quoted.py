"""Which of a bundle's figures people are shown: where it holds two, the safer one."""

from dataclasses import replace

from mepat_protocol.bundle import Performance

# Bundles of format 1.0 whose sheet held twins (one specimen under two people) store a flattered
# figure as NAME, and for some the honest one as NAME_twins_together.
TWINS_TOGETHER = "_twins_together"
NOT_ACCURACY = ("answered", "sem")  # how often it answers, and how well one person's repeats agree
SCHEME = (
    "The sheet's people were held out in folds, with everything fitted and chosen inside the "
    "fold. Some specimens seemed to stand under two people, so such people were held out together."
)


def quoted(performance: Performance) -> Performance:
    """The performance to show: unchanged, or with each flattered figure replaced or left out."""
    stored = performance.figures
    safer = {
        name.removesuffix(TWINS_TOGETHER): figure
        for name, figure in stored.items()
        if name.endswith(TWINS_TOGETHER)
    }
    if not safer:
        return performance
    figures = safer | {name: stored[name] for name in stored if name.startswith(NOT_ACCURACY)}
    baselines = {
        baseline: {name: each[name] for name in each if name in figures}
        for baseline, each in performance.baselines.items()
    }
    return replace(performance, scheme=SCHEME, figures=figures, baselines=baselines, confusion=None)
