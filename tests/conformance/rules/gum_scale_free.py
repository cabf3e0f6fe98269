"""Gum with no scale: the search for wafers at level 2, and the flaws of a picture at level 1."""

import numpy as np
from PIL import ExifTags, Image

from rules import gum_finding as scenes
from rules.families import BUNDLES, between, family, variant
from rules.gum_measuring import given
from rules.scans import DARK, PAPER, RED, WHITE, Scan, png, self_test

ANY, GIVEN, BOTH = "gum-any-mixing", "gum-given-mixing", "gum-given-mixing-sides"
TABLE = (150, 105, 70)
BUNDLES[ANY] = lambda: variant("gum-default-mixing", self_test(dpi=160), domain=False)
BUNDLES[GIVEN] = lambda: variant("gum-default-mixing", self_test(dpi=160), features=bool)
BUNDLES[BOTH] = lambda: variant(
    "gum-default-mixing", self_test(2, dpi=160), features=bool, steps={"gum.grid": {"sides": 2}}
)

searched = family("gum", ANY, "--strokes", "20", level=2, halvings=2)
for scene in (
    *(scenes.card_corners, scenes.card_rim, scenes.two_cards, scenes.hole, scenes.crack_and_tear),
    *(scenes.label_colour, scenes.label_sunk_in, scenes.torn_off_crumb),
    *(scenes.sticker_flatness, scenes.at_the_top_left, scenes.shadow, scenes.film_on_a_dark_lid),
    *(scenes.faint_tint, scenes.ragged, scenes.neck, scenes.elongation),
):
    searched(scene, f"unscaled-{scene.__name__.replace('_', '-')}")


@searched
def overlapping(rng, x):
    scan = Scan(rng, 54, 30)
    return scan.gum(scan.oval(14, 15, 11) | scan.oval(between(20, 40, x), 15, 11)).files()


@searched
def beside_a_much_larger(rng, x):
    scan = Scan(rng, 76, 48)
    both = scan.oval(24, 24, 21) | scan.oval(62, 24, between(8, 11, x))
    return scan.gum(both, 20).files()


@searched
def notched(rng, x):
    scan = Scan(rng, 30, 30)
    return scan.gum(scan.oval(15, 15, 12) & ~scan.oval(between(32, 23, x), 15, 7)).files()


def _on_a_table(rng, card=DARK, side=32, radius=10, table=TABLE, colours=(RED, WHITE)):
    scan = Scan(rng, 90, 70, table)
    scan.paint(scan.box(38, 32, side, side + 6, turn=12), card)
    return scan.gum(scan.oval(38, 32, radius), 20, colours).files()


@searched
def card_on_a_table(rng, x):
    return _on_a_table(rng, side=between(18, 34, x))


@searched
def corner_of_a_table(rng, x):
    """What runs out of the picture goes from the table's colour to the gum's."""
    scan = Scan(rng, 60, 44, PAPER)
    colours = (between(TABLE, RED, x), between((190, 150, 90), WHITE, x))
    scan.gum(scan.oval(56, 26, 12, waves=5), 20, colours, shades=4)
    return scan.gum(scan.oval(20, 20, 11), 20, shades=4).files()


@searched
def grey_card(rng, x):
    return _on_a_table(rng, card=between(DARK, PAPER, x))


@searched
def far_away(rng, x):
    return _on_a_table(rng, radius=between(2, 10, x))


@searched
def dark_gum(rng, x):
    darkened = (between(RED, (30, 20, 25), x), between(WHITE, (60, 60, 60), x))
    return _on_a_table(rng, card=PAPER, colours=darkened)


@searched
def pale_half(rng, x):
    """White gum fades into a white lid."""
    scan = Scan(rng, 36, 34, PAPER)
    wafer = scan.oval(18, 17, 12)
    pale = between((225, 220, 200), (248, 248, 246), x)
    return scan.gum(wafer, 20).paint(wafer & (scan.place.real > 21), pale).files()


def flawed(bundle=ANY, halvings=4, **settings):
    """For a function that alters a scan of one wafer, at (12, 11)."""

    def register(alter, camera=False):
        def make(rng, x):
            scan = Scan(rng, 24, 22, dpi=240 if camera else 150)
            wafer = scan.oval(12, 11, 9.5)
            files = scan.files(wafer, **alter(scan.gum(wafer, 12, shades=16), x) or {})
            return files | (_photo(scan) if camera else {})

        name = "photo-" * camera + alter.__name__.replace("_", "-")
        given(bundle, halvings=halvings, **settings)(make, name)
        return alter

    return register


def _photo(scan):
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = "phone"
    return {".png": png(Image.fromarray(scan.rgb()), exif=exif)}


@flawed()
def written_on(scan, x):
    scan.pixels[scan.box(12, 11, 0.5, 8)] *= between(1, 0.5, x)


@flawed()
def written_in_colour(scan, x):
    scan.pixels[scan.box(12, 11, 0.8, 12)] *= between((0.7, 0.7, 0.8), (0.25, 0.25, 0.45), x)


@flawed()
def flecked(scan, x):
    for at in range(6, 20, 3):
        scan.pixels[scan.box(at, 11, 0.6, 10), 2] *= between(1, 0.4, x)


@flawed(GIVEN)
def faded(scan, x):
    scan.pixels = between(scan.pixels, scan.pixels.mean(axis=2, keepdims=True), 0.8 * x)


@given(ANY, halvings=4)
def outline_inside_marbling(rng, x):
    scan = Scan(rng, 30, 30, dpi=150)
    scan.gum(scan.oval(15, 15, 13), 20, shades=16)
    return scan.files(scan.oval(15, 15, between(13, 9, x)))


@given(ANY, halvings=4)
def outline_on_no_edge(rng, x):
    """Soft marbling, on a plain ground that comes to have its mean colour."""
    scan = Scan(rng, 24, 22, dpi=150)
    scan.gum(wafer := scan.oval(12, 11, 9.5), 20, shades=16)
    scan.paint(~wafer, scan.pixels[wafer].mean(axis=0) * between(0.6, 0.95, x))
    return scan.files(wafer, blur_mm=0.5)


@flawed()
def stained(scan, x):
    scan.pixels[scan.oval(12, 11, 1.2), 2] *= between(1, 0.4, x)


@flawed()
def gleaming(scan, x):
    scan.pixels *= 0.7
    scan.pixels[scan.oval(12, 11, 1.5)] *= between(1, 1.4, x)


@flawed()
def shaded(scan, x):
    scan.pixels[scan.place.real > 13] *= between(1, 0.6, x)


@flawed()
def blurred(scan, x):
    return {"blur_mm": between(0.05, 0.5, x)}


@flawed()
def of_one_colour(scan, x):
    wafer = scan.oval(12, 11, 9.5)
    usual = scan.pixels[wafer].mean(axis=0)
    scan.pixels[wafer] = between(usual, scan.pixels[wafer], 0.15 * x)


@flawed(GIVEN)
def coloured_light(scan, x):
    scan.pixels[..., 2] *= between(1, 0.4, x)


@flawed(GIVEN)
def overexposed(scan, x):
    scan.pixels *= between(1, 1.7, x)


@flawed(GIVEN)
def red_clipped(scan, x):
    scan.pixels[..., 0] *= between(1, 1.25, x)


@flawed(GIVEN)
def green_clipped(scan, x):
    scan.pixels[..., 1] *= between(1, 1.6, x)
    scan.pixels[..., 2] *= between(1, 1.1, x)


@flawed(GIVEN)
def gamma(scan, x):
    scan.pixels = 255 * (scan.pixels / 255) ** between(1, 3, x)


@given(GIVEN, halvings=4)
def mixed_and_too_strong(rng, x):
    scan = Scan(rng, 24, 22, dpi=150)
    wafer = scan.oval(12, 11, 9.5)
    scan.gum(wafer, 20, (RED, between(WHITE, RED, 0.6)), shades=16)
    scan.pixels = 255 * (scan.pixels / 255) ** between(1, 2.6, x)
    return scan.files(wafer)


def burnt_spot(scan, x):
    scan.pixels *= 1.08
    scan.paint(scan.oval(12, 11, between(0.1, 1, x)), (255, 255, 255))


flawed()(burnt_spot, camera=True)


def _sized(rng, across):
    scan = Scan(rng, 22, 22, dpi=across / 18 * 25.4)
    return scan.gum(wafer := scan.oval(11, 11, 9), shades=4), wafer


@given(ANY)
def few_pixels(rng, x):
    scan, wafer = _sized(rng, between(70, 110, x))
    return scan.files(wafer)


@given(ANY)
def photo_of_few_pixels(rng, x):
    scan, wafer = _sized(rng, between(120, 180, x))
    return scan.files(wafer) | _photo(scan)


@given(ANY, halvings=4)
def in_a_corner(rng, x):
    scan, at = Scan(rng, 24, 24), between(11, 8, x)
    return scan.gum(wafer := scan.oval(at, at, 10), shades=4).files(wafer)


@given(ANY, halvings=4)
def beside_the_frame(rng, x):
    scan = Scan(rng, 24, 24)
    wafer = scan.oval(between(10, 4, x), 12, 10) & (scan.place.real > 0.55)
    return scan.gum(wafer, shades=4).files(wafer)


@given(ANY)
def given_piece(rng, x):
    scan = Scan(rng, 50, 30)
    both = scan.oval(15, 15, 13) | scan.oval(40, 15, between(0.5, 9.5, x))
    return scan.gum(both, shades=4).files(both)


@given(GIVEN, features=True, halvings=0, at=(0, 0.5, 1))
def every_mixing_feature(rng, x):
    scan = Scan(rng, 28, 24, dpi=(150, 200, 330)[round(2 * x)])
    wafer = scan.oval(14, 12, 11, 9, turn=30)
    scan.pixels *= 1 + 0.1 * np.sign(scan.place.real - 14)[..., None]
    return scan.gum(wafer, between(2, 20, x), shades=12).files(wafer)


@given(BOTH, 20, "--pair-wafers", features=True, halvings=0, at=(0, 1))
def mixing_of_two_sides(rng, x):
    """One side is the less mixed, and the other has a small burnt spot."""
    scan = Scan(rng, 48, 24, dpi=150)
    left, right = (scan.oval(at, 12, 9.5, depth=0) for at in (12, 36))
    scan.gum(left, between(4, 20, x), shades=12).gum(right, between(20, 4, x), shades=12)
    return scan.paint(scan.oval(between(12, 36, x), 12, 0.5), (255, 255, 255)).files(left | right)
