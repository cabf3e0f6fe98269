"""Level 1: the gum test's rules from a given outline on."""

from functools import partial

import numpy as np

from rules.families import BUNDLES, between, family, variant
from rules.scans import DARK, RED, WHITE, Scan, self_test

BUNDLES["gum-given"] = lambda: variant("gum-default", self_test(), features=lambda name: True)
BUNDLES["gum-given-no-band"] = lambda: variant(
    "gum-default", self_test(), decision={"least": (), "most": (), "thresholds": (6, 19)}
)
BUNDLES["gum-given-narrow"] = lambda: variant(
    "gum-default",
    self_test(),
    steps={"gum.grid": {"margin_mm": 1.2, "pixel_mm": 0.4}},
    decision={"strokes": (8, 10, 14), "thresholds": (9, 12), "least": (7, 9, 13.5)}
    | {"most": (9, 11, 15)},
    domain=False,
)
BUNDLES["gum-given-one-side"] = lambda: variant("gum-default-one-side", self_test(2))
BUNDLES["gum-given-reference"] = lambda: variant("gum-default-reference", self_test())


def given(bundle="gum-given", strokes=20, *options, halvings=3, **settings):
    flags = {".mask.png": "--mask"}
    options = ("--strokes", str(strokes), *options)
    return family("gum", bundle, *options, flags=flags, halvings=halvings, **settings)


unlimited = partial(given, "gum-any", halvings=4)


def _wafer(rng, strokes=12, colours=(RED, WHITE), dpi=150, stated=None, radius=9, shades=16):
    scan = Scan(rng, 2 * radius + 4, 2 * radius + 2, dpi=dpi)
    wafer = scan.oval(radius + 2, radius + 1, radius, 0.9 * radius)
    return scan.gum(wafer, strokes, colours, shades).files(wafer, dpi=stated)


def mixing(rng, x):
    return _wafer(rng, between(0, 36, x))


given(halvings=1)(mixing, "verdicts")
given("gum-given-no-band", 10, halvings=2)(mixing, "no-band")
given("gum-given-narrow", 14, halvings=1)(mixing, "beyond-the-classes")
given("gum-given-one-side", halvings=0)(mixing, "one-side")
given("gum-given-reference", halvings=0)(mixing, "percentiles")
given("gum-given-reference", halvings=4)(lambda rng, x: _wafer(rng, 12 + 18 * x), "healthy-ends")
for count in (4, 5, 21):
    given(strokes=count, halvings=0)(lambda rng, x: _wafer(rng, 8 + x), f"{count}-strokes")


@given("gum-given", features=True, halvings=0, at=(0, 1))
def every_feature(rng, x):
    scan = Scan(rng, 28, 24, (40, 90, 200))
    wafer = scan.oval(14, 12, 11, 8, turn=30, waves=4, depth=0.15 * x) & ~scan.oval(12, 11, 1)
    scan.gum(wafer, between(2, 15, x), shades=32)
    scan.paint(scan.oval(16, 12, 1), (0, 0, 0)).paint(scan.oval(16, 15, 1), (9, 4, 12))
    return scan.files(wafer)


@given("gum-given-narrow", 14, features=True, halvings=0, at=(0, 0.5, 1))
def fine_scans(rng, x):
    """399.97 dpi is 400 once it is rounded, and is averaged down."""
    return _wafer(rng, 3, dpi=(399.97, 390, 600)[round(2 * x)], radius=5, shades=4)


@given()
def another_vivid_colour(rng, x):
    return _wafer(rng, 3, (between(RED, (205, 62, 190), x), WHITE))


@given()
def another_pale_colour(rng, x):
    return _wafer(rng, 1, (RED, between(WHITE, (170, 245, 235), x)))


@given()
def darker(rng, x):
    return _wafer(rng, 8, np.multiply((RED, WHITE), between(1, 0.6, x)))


@given()
def lighter(rng, x):
    return _wafer(rng, 25, (between(RED, (330, 130, 150), x), between(WHITE, (300, 290, 280), x)))


@given(halvings=4)
def burnt_out(rng, x):
    return _wafer(rng, 0, ((300, 130, 150), between((245, 245, 240), (260, 260, 255), x)))


@given()
def wafer_size(rng, x):
    return _wafer(rng, radius=between(3, 17, x), shades=4)


@unlimited()
def resolution(rng, x):
    return _wafer(rng, dpi=round(between(110, 190, x)), shades=4)


@unlimited(halvings=0, at=(0, 0.3, 0.6, 1))
def no_real_dpi(rng, x):
    return _wafer(rng, stated=(0, 49, 72, 96)[round(3 * x)], radius=5, shades=4)


@unlimited()
def small_scan(rng, x):
    return _wafer(rng, radius=between(3, 6, x), shades=4)


@unlimited(halvings=2)
def long_scan(rng, x):
    scan = Scan(rng, between(400, 520, x), 12)
    return scan.gum(wafer := scan.oval(8, 6, 5), shades=4).files(wafer)


def _outlined(rng, outline):
    scan = Scan(rng, 36, 24)
    return scan.gum(wafer := outline(scan), shades=3).files(wafer)


def _beyond_the_wafer(rng, lid, colour, radius):
    scan = Scan(rng, 26, 22, lid)
    wafer = scan.oval(13, 11, 9)
    return scan.gum(wafer, 20, shades=4).paint(scan.oval(13, 11, radius), colour).files(wafer)


@unlimited()
def background_taken_in(rng, x):
    return _beyond_the_wafer(rng, DARK, DARK, between(0.4, 1.4, x))


@unlimited(halvings=3)
def like_a_dark_background(rng, x):
    return _beyond_the_wafer(rng, DARK, between(DARK, (120, 120, 120), x), 2)


@unlimited(halvings=3)
def like_a_pale_background(rng, x):
    return _beyond_the_wafer(rng, (220, 220, 220), [between(220, 202, x)] * 3, 2)


@unlimited(halvings=3)
def drawn_within_the_wafer(rng, x):
    """Round the outline lies more gum, whose colour nears the lid's."""
    scan = Scan(rng, 30, 28, (220, 220, 220))
    colour = between((220, 190, 190), (220, 220, 218), x)
    scan.paint(scan.oval(15, 14, 12), colour).gum(wafer := scan.oval(15, 14, 8), 20, shades=4)
    return scan.paint(scan.oval(15, 14, 2), colour).files(wafer)


@unlimited(halvings=3)
def on_a_grey_card(rng, x):
    scan, grey = Scan(rng, 30, 28, (220, 220, 220)), [between(50, 120, x)] * 3
    scan.paint(scan.oval(15, 14, 12), grey).gum(wafer := scan.oval(15, 14, 8), 20, shades=4)
    return scan.paint(scan.oval(15, 14, 2), grey).files(wafer)


@unlimited()
def speck(rng, x):
    return _outlined(rng, lambda s: s.oval(10, 12, 8) | s.oval(30, 12, between(0.6, 2, x)))


@unlimited(halvings=3)
def thin_outline(rng, x):
    return _outlined(rng, lambda s: s.box(18, 12, 8, between(0.4, 2.4, x), turn=10))


@unlimited(halvings=3)
def given_tear(rng, x):
    return _outlined(rng, lambda s: s.oval(18, 12, 15, 10) & ~s.box(18, 12, 6 * x, 30, turn=5))


@unlimited(halvings=3)
def given_ragged(rng, x):
    return _outlined(rng, lambda s: s.oval(18, 12, 8, waves=5, depth=0.3 * x))


@unlimited(halvings=4)
def at_the_bottom_right(rng, x):
    return _outlined(rng, lambda s: s.oval(between(25, 35, x), 12, 9, depth=0))


@unlimited(halvings=3)
def at_the_bottom(rng, x):
    return _outlined(rng, lambda s: s.oval(18, between(14.5, 16.5, x), 9, depth=0))


@given("gum-given-one-side", 20, "--pair-wafers", halvings=4)
def two_outlines(rng, x):
    scan = Scan(rng, 48, 24)
    both = scan.oval(11, 12, 9, depth=0.1) | scan.oval(36, 12, 9, 9 - 3 * x, depth=0.1 - 0.1 * x)
    return scan.gum(both, shades=4).files(both)


@given("gum-given-one-side", 20, "--pair-wafers", halvings=0)
def side_missing(rng, x):
    return _wafer(rng, 8 + x, shades=4)
