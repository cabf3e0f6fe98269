"""Inputs as the demos make them, with grain and noise. They are in no case of the suite."""

from PIL import Image

from mepat_calibrations.chewing import simulate as chewing
from mepat_calibrations.chewing import synthesis
from mepat_calibrations.gum import simulate as gum
from mepat_calibrations.meal import simulate as meal
from mepat_calibrations.meal.eaters import generate_meals
from mepat_calibrations.swallow import simulate as swallow
from mepat_calibrations.swallow import sounds
from rules.families import Family, sound_file
from rules.scans import png


def _scan(rng, x):
    [pixels] = gum.specimen(25 * x, gum.Gum(area_mm2=350), rng)
    return {".png": png(Image.fromarray(pixels), dpi=(200, 200))}


def _visit(rng, x):
    plan = [("rest", 10), ("meal", 50), ("talking", 20), ("walking", 20), ("gum", 20)]
    made = chewing.visit(rng, synthesis.draw_chewer(rng, slow=x < 0.3), plan)
    return {".wav": sound_file(made.values, synthesis.RATE)}


def _day(rng, x):
    sound, _ = sounds.recording(rng, sounds.person(rng), swallow.ORDINARY_DAY, pause=1 + x)
    return {".flac": sound_file(sound * 2**15, sounds.RATE, "FLAC")}


def _meal(rng, x):
    [made] = generate_meals(int(rng.integers(1000)), people=1, meals=1, size=10 + 20 * x)
    return {".csv": meal.annotations_text(made.events).encode()}


ORDINARY = [
    Family(bundle.split("-")[0], f"ordinary-{bundle}", make, bundle, options)
    for make, options, bundles in (
        (_scan, ("--strokes", "20"), ("gum-default", "gum-any-paper", "gum-default-mixing")),
        (_visit, (), ("chewing-default", "chewing-paper", "chewing-movement")),
        (_visit, (), ("meal-default-detector",)),
        (_day, (), ("swallow-default", "swallow-paper", "swallow-default-others")),
        (_meal, (), ("meal-default",)),
    )
    for bundle in bundles
]
