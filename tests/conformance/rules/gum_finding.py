"""Level 2: scenes for each rule by which a wafer's outline is found."""

from functools import partial

import numpy as np

from rules.families import BUNDLES, between, family, variant
from rules.scans import BLUE, DARK, PAPER, RED, WHITE, Scan, self_test

BUNDLES["gum-any"] = lambda: variant("gum-default", self_test(), domain=False)
BUNDLES["gum-any-paper"] = lambda: variant(
    "gum-paper", self_test(), steps={"gum.grid": {"sides": 1}}, domain=False
)
found = partial(family, "gum", level=2, halvings=2)


scene = found("gum-any", "--strokes", "20")


def _with_wafer(rng, width=44, height=34, background=DARK):
    scan = Scan(rng, width, height, background)
    return scan, scan.oval(16, 17, 12, 11)


def _on_card(scan, card, radius=8, x=22):
    return scan.paint(card, PAPER).gum(scan.oval(x, 20, radius), 20).files()


@scene
def card_size(rng, x):
    scan = Scan(rng, 44, 40)
    return _on_card(scan, scan.box(22, 20, *[between(20, 32, x)] * 2, turn=8), 7)


@scene
def card_corners(rng, x):
    scan = Scan(rng, 44, 40)
    return _on_card(scan, scan.box(22, 20, 36, 32, corner=between(0.1, 12, x)))


@scene
def card_cut_by_the_frame(rng, x):
    scan = Scan(rng, 56, 46)
    return _on_card(scan, scan.box(20, 20, 32, 30, turn=30, corner=between(0.1, 9, x)))


@scene
def card_rim(rng, x):
    scan = Scan(rng, 50, 40)
    return _on_card(scan, scan.box(22, 20, 36, 32), x=between(29, 35, x))


@scene
def card_notched(rng, x):
    scan = Scan(rng, 46, 42)
    wide = between(4, 30, x)
    notches = scan.box(22, 3, wide, 5) | scan.box(22, 37, wide, 5)
    return _on_card(scan, scan.box(22, 20, 38, 34) & ~notches)


@scene
def two_cards(rng, x):
    scan = Scan(rng, 76, 44)
    scan.paint(scan.box(58, 24, 26, 28, turn=between(0, 20, x)), PAPER).gum(scan.oval(58, 24, 8))
    return _on_card(scan, scan.box(21, 20, 30, 30))


@scene
def hole(rng, x):
    scan, wafer = _with_wafer(rng)
    return scan.gum(wafer & ~scan.oval(14, 15, between(0.3, 2.3, x))).files()


@scene
def thin_patch(rng, x):
    """The lid shows through, more and more."""
    scan, wafer = _with_wafer(rng)
    return scan.gum(wafer).paint(scan.oval(14, 15, 4), between(DARK, (90, 92, 94), x)).files()


@scene
def hole_with_a_faint_rim(rng, x):
    scan, wafer = _with_wafer(rng)
    scan.gum(wafer).paint(scan.oval(16, 17, 6), between(DARK, (150, 152, 154), x))
    return scan.paint(scan.oval(16, 17, 3), DARK).files()


@scene
def crack_and_tear(rng, x):
    scan = Scan(rng)
    return scan.gum(scan.oval(22, 17, 17, 12) & ~scan.box(22, 17, 6 * x**2, 30, turn=5)).files()


@scene
def facing_edges(rng, x):
    scan, flat = Scan(rng, 52, 30), between(0, 5, x)
    both = scan.oval(14 + flat, 15, 11) | scan.oval(38 - flat, 15, 10.5)
    return scan.gum(both & ~scan.box(26, 15, 2, 30)).files()


def _bridged(rng, left, right, neck):
    """Two ovals, of these half widths, 5 mm apart."""
    scan = Scan(rng, 2 * (left + right) + 11, 46)
    one, other = scan.oval(3 + left, 23, left, 20), scan.oval(2 * left + right + 8, 23, right, 19)
    return scan.gum(one | other | scan.box(2 * left + 5, 23, 14, neck), 30, shades=4).files()


@scene
def neck(rng, x):
    return _bridged(rng, 10, 9.5, between(6, 14, x))


@scene
def lobe(rng, x):
    return _bridged(rng, 10, between(6, 10, x), 4)


@scene
def lobe_beside_a_large_wafer(rng, x):
    return _bridged(rng, 18, between(8.5, 13, x), 4)


def _labelled(rng, colour=BLUE, x=31, width=12, height=9, **form):
    scan, wafer = _with_wafer(rng)
    return scan.gum(wafer).paint(scan.box(x, 17, width, height, **form), colour).files()


@scene
def label_colour(rng, x):
    return _labelled(rng, between((222, 150, 150), (222, 150, 90), x))


@scene
def label_past_grey(rng, x):
    return _labelled(rng, between((190, 190, 190), (110, 205, 200), x))


@scene
def label_width(rng, x):
    return _labelled(rng, x=27, width=between(1, 5, x), height=16)


@scene
def label_sunk_in(rng, x):
    return _labelled(rng, x=between(32, 22, x))


@scene
def label_shape(rng, x):
    scan, wafer = _with_wafer(rng)
    narrowing = abs(scan.place.imag - 17) < 6 - 0.45 * x * (scan.place.real - 25)
    label = scan.box(32, 17, 14, 12) & narrowing
    return scan.gum(wafer).paint(label, BLUE).files()


@scene
def label_off_the_scan(rng, x):
    return _labelled(rng, x=37, width=22, height=between(3, 9, x), turn=10)


@scene
def two_labels(rng, x):
    scan, wafer = _with_wafer(rng, 44, 42)
    labels = scan.box(31, 17, 12, 8) | scan.box(15, 31, 8, between(7, 13, x))
    return scan.gum(wafer).paint(labels, BLUE).files()


@scene
def area(rng, x):
    scan = Scan(rng, 22, 22)
    return scan.gum(scan.oval(11, 11, between(5, 6.5, x))).files()


@scene
def thickness(rng, x):
    scan = Scan(rng, 38, 18)
    return scan.gum(scan.oval(19, 9, 15, between(2.5, 5, x), turn=7)).files()


@scene
def elongation(rng, x):
    scan = Scan(rng, 80, 18)
    return scan.gum(scan.oval(40, 9, between(20, 36, x), 4.6)).files()


@scene
def crescent(rng, x):
    scan = Scan(rng, 44, 44)
    return scan.gum(scan.oval(22, 22, 19) & ~scan.oval(between(48, 26, x), 22, 14)).files()


@scene
def ragged(rng, x):
    scan = Scan(rng, 38, 38)
    return scan.gum(scan.oval(19, 19, 13, waves=5, depth=between(0.05, 0.3, x))).files()


@scene
def beside_a_larger(rng, x):
    scan = Scan(rng, 66, 40)
    return scan.gum(scan.oval(20, 20, 17) | scan.oval(54, 20, between(6, 9.5, x)), 30).files()


@scene
def crumb(rng, x):
    scan, wafer = _with_wafer(rng)
    return scan.gum(wafer | scan.box(33, 17, between(2, 9, x), 11, corner=1)).files()


@scene
def torn_off_crumb(rng, x):
    scan, wafer = _with_wafer(rng)
    radius = between(2.5, 5, x)
    return scan.gum(wafer | scan.oval(29.5 + radius, 17, radius, 1.4 * radius)).files()


def _with_sticker(rng, colour=PAPER, down=8, stripes=0):
    scan, wafer = _with_wafer(rng, 56)
    shade = stripes * np.sign(np.sin(scan.place.real))[..., None]
    return scan.gum(wafer).paint(scan.oval(44, 17, 8, down, depth=0), colour + shade).files()


@scene
def sticker_colour(rng, x):
    return _with_sticker(rng, between((230, 230, 230), (230, 230, 200), x))


@scene
def sticker_roundness(rng, x):
    return _with_sticker(rng, down=between(8, 9.2, x))


@scene
def sticker_flatness(rng, x):
    scan, wafer = _with_wafer(rng, 56)
    grey = 215 + between(0, 14, x) * np.sin(scan.place.real)[..., None] + np.zeros(3)
    return scan.gum(wafer).paint(scan.oval(44, 17, 8, depth=0), grey).files()


@scene
def stickers_alone(rng, x):
    scan = Scan(rng, 46, 24)
    both = scan.oval(11, 12, 8, depth=0) | scan.oval(34, 12, between(7, 9, x), depth=0)
    return scan.paint(both, WHITE if x > 0.5 else PAPER).files()


@scene
def reading_order(rng, x):
    scan = Scan(rng, 48, 38)
    return scan.gum(scan.oval(36, 11, 8), 2).gum(scan.oval(12, between(14, 26, x), 8), 25).files()


@scene
def at_the_top_left(rng, x):
    scan = Scan(rng, 30, 30)
    return scan.gum(scan.oval(between(13, 3, x), 15, 11)).files()


@scene
def glare(rng, x):
    scan, wafer = _with_wafer(rng)
    return scan.paint(scan.box(32, 17, 18, between(1.5, 5, x), turn=15), PAPER).gum(wafer).files()


def _with_patch(rng, background, colour, colours=(RED, WHITE), strokes=20):
    scan, wafer = _with_wafer(rng, background=background)
    return scan.paint(scan.oval(22, 17, 12), colour).gum(wafer, strokes, colours).files()


@scene
def shadow(rng, x):
    return _with_patch(rng, (235, 225, 200), np.multiply((235, 225, 200), between(0.9, 0.55, x)))


@scene
def film_on_a_dark_lid(rng, x):
    return _with_patch(rng, DARK, between((60, 62, 64), (180, 182, 184), x))


@scene
def tinted_film_on_a_dark_lid(rng, x):
    return _with_patch(rng, DARK, between((40, 32, 34), (80, 30, 40), x))


@scene
def uneven_light(rng, x):
    return _with_patch(rng, (170, 170, 170), [between(180, 220, x)] * 3)


@scene
def faint_tint(rng, x):
    return _with_patch(rng, (200, 200, 200), between((200, 200, 198), (200, 200, 184), x))


@scene
def mottled_lid(rng, x):
    scan, wafer = _with_wafer(rng, background=(200, 200, 200))
    scan.pixels[..., 2] += between(0, 12, x) * np.sin(scan.place.real + scan.place.imag).round()
    return scan.paint(scan.oval(22, 17, 12), (200, 200, 176)).gum(wafer, 20).files()


@scene
def pale_wafer(rng, x):
    """It differs from the lid in lightness alone."""
    scan, wafer = _with_wafer(rng, background=(150, 150, 148))
    return scan.paint(wafer, between((165, 165, 163), (195, 195, 193), x)).files()


@scene
def soft_edge(rng, x):
    scan = Scan(rng, 26, 26, PAPER)
    return scan.gum(scan.oval(13, 13, 8), 30).files(blur_mm=between(0.2, 1.2, x))


@scene
def greyscale(rng, x):
    scan, wafer = _with_wafer(rng, background=(100, 100, 100))
    return scan.paint(wafer, [between(125, 160, x)] * 3).files()


@scene
def clutter(rng, x):
    scan = Scan(rng, 112, 92)
    for index in range(round(between(48, 80, x))):
        scan.paint(scan.box(7 + index % 10 * 11, 7 + index // 10 * 11, 8, 8), RED)
    return scan.files()


@found("gum-any-paper", "--strokes", "20", at=(0, 0.5, 1))
def mean_shift(rng, x):
    scan = Scan(rng, 36, 34, between(DARK, (150, 150, 150), x))
    return scan.gum(scan.oval(18, 17, 12, 9, waves=4, depth=0.12), 3).files(blur_mm=0.4)


@found("gum-any-paper", "--strokes", "20", at=(0, 1))
def no_scale(rng, x):
    scan = Scan(rng, 40, 40)
    return scan.gum(scan.oval(20, 20, between(3, 7, x)), 3).files(dpi=0)
