"""Level 2, with no scale: scenes for each rule on blobs, on white gum, and on a wafer's edge."""

import numpy as np

from rules.families import between, family
from rules.gum_scale_free import ANY, TABLE, searched
from rules.scans import BLUE, DARK, PAPER, RED, WHITE, Scan

GREY = (205, 205, 205)


def _wafer(rng, background=DARK, size=(36, 34), radius=12, **settings):
    scan = Scan(rng, *size, background)
    wafer = scan.oval(size[0] / 2, size[1] / 2, radius, waves=5)
    return scan.gum(wafer, 20, shades=4, **settings), wafer


def _grain(scan, colour, depth):
    """That colour in bumps about 1 mm wide."""
    bumps = np.sign(np.sin(2.6 * scan.place.real) * np.sin(2.3 * scan.place.imag))
    return np.add(colour, depth * bumps[..., None])


def _beyond(scan, x):
    """What lies to the right of a wavy line."""
    return scan.place.real + np.sin(scan.place.imag / 1.5) > x


@searched
def two_notches(rng, x):
    scan = Scan(rng, 56, 30)
    both = scan.oval(14, 15, 11) | scan.oval(between(22, 32, x), 15, 11)
    return scan.gum(both, 20, shades=4).files()


@searched
def crossed_wrinkles(rng, x):
    scan = Scan(rng, 44, 30)
    both = scan.oval(14, 15, 11) | scan.oval(28, 15, 11)
    turned = scan.place * np.where(scan.place.real > 21, np.exp(0.5j * x), 1)
    scan.gum(both, 20, shades=4)
    wrinkles = 6 * np.sin(3 * turned.imag).round()[..., None]
    return scan.paint(both, scan.pixels + wrinkles).files()


@searched
def straight_cut(rng, x):
    scan, _ = _wafer(rng)
    return scan.paint(scan.place.real > between(30, 26, x), DARK).files()


@searched
def straight_cut_at_the_frame(rng, x):
    scan = Scan(rng, 36, 30)
    wafer = scan.oval(18, 12, 12, waves=5) & (scan.place.real < between(29, 24, x))
    return scan.gum(wafer, 20, shades=4).files()


@searched
def gum_in_shade(rng, x):
    scan, _ = _wafer(rng, colours=(between(RED, WHITE, 0.7), WHITE))
    scan.pixels[scan.oval(between(39, 31, x), 17, 8)] *= 0.55
    return scan.files()


def _beside(rng, colour):
    """A pale wafer, with a patch of something that adjoins it."""
    scan, wafer = _wafer(rng, colours=(between(RED, WHITE, 0.7), WHITE))
    return scan.paint(scan.oval(27, 17, 7) & ~wafer, colour(scan)).files()


@searched
def shade_lightness(rng, x):
    return _beside(rng, lambda _: between(0.25, 0.6, x) * np.array([232, 205, 198]))


@searched
def shade_tint(rng, x):
    return _beside(rng, lambda _: between((116, 102, 99), (92, 108, 112), x))


@searched
def shade_streaks(rng, x):
    return _beside(rng, lambda scan: _grain(scan, (112, 99, 96), 25 * x))


def _half_white(rng, card=GREY, depth=14, start=22, white=None, cloth=0):
    scan, wafer = _wafer(rng, card, (44, 40))
    scan.paint(~wafer, _grain(scan, card, cloth))
    unmixed = wafer & _beyond(scan, start + 4)
    return scan.paint(unmixed, _grain(scan, card if white is None else white, depth)), wafer


@searched
def white_gum_grain(rng, x):
    return _half_white(rng, depth=8 * x)[0].files()


@searched
def wide_shadow(rng, x):
    scan, wafer = _wafer(rng, GREY, (50, 46))
    shadow = scan.oval(25, 23, between(13, 18, x), waves=5) & ~wafer
    return scan.paint(shadow, _grain(scan, (195, 195, 195), 6)).files()


@searched
def rippled_tint(rng, x):
    scan, wafer = _wafer(rng, GREY, (50, 46))
    ripples = _grain(scan, GREY, np.array([5, -2, 0]) * x * 2)
    return scan.paint(scan.oval(25, 23, 16.5, waves=5) & ~wafer, ripples).files()


@searched
def white_gum_on_a_tinted_card(rng, x):
    return _half_white(rng, card=between(GREY, (215, 205, 140), x))[0].files()


@searched
def white_gum_on_cloth(rng, x):
    return _half_white(rng, depth=24, cloth=8 * x)[0].files()


@searched
def grey_cloth(rng, x):
    scan, wafer = _wafer(rng)
    return scan.paint(~wafer, _grain(scan, between((60, 60, 60), GREY, x), 12)).files()


@searched
def tinted_cloth(rng, x):
    scan, wafer = _wafer(rng)
    return scan.paint(~wafer, _grain(scan, between(GREY, (150, 215, 205), x), 12)).files()


def _rough_patch(rng, shape, colour=GREY):
    scan, wafer = _wafer(rng, GREY, (60, 44))
    return scan.paint(shape(scan) & ~wafer, _grain(scan, colour, 10)).files()


@searched
def rough_patch_colour(rng, x):
    return _rough_patch(rng, lambda scan: scan.oval(37, 22, 10), between(GREY, (150,) * 3, x))


@searched
def rough_patch_length(rng, x):
    return _rough_patch(rng, lambda scan: scan.box(40, 22, between(6, 44, x), 9, corner=3))


@searched
def rough_patch_to_the_frame(rng, x):
    return _rough_patch(rng, lambda scan: scan.oval(40, 22, between(8, 24, x), 14))


@searched
def faint_part(rng, x):
    """Gum that fades into its card, beside a rough stretch of that."""
    scan, wafer = _wafer(rng, GREY, (44, 40))
    fading = np.clip((scan.place.real - 18) / 13, 0, 1)[..., None]
    scan.paint(wafer, between(scan.pixels, GREY, fading) // 3 * 3)
    rough = (scan.place.real > 27) & (abs(scan.place.imag - 20) < between(2, 9, x))
    return scan.paint(rough, scan.pixels + _grain(scan, 0, 8)).files()


@searched
def faint_wafer(rng, x):
    colours = [between(GREY, each, between(0.3, 1.5, x)) for each in ((160, 155, 155), (175,) * 3)]
    return _wafer(rng, GREY, colours=colours)[0].files()


@searched
def blurred_on_dark_red(rng, x):
    scan, _ = _wafer(rng, between(DARK, RED, 0.6), (60, 56))
    return scan.files(blur_mm=between(0.5, 4, x))


@searched
def crescent_beside_a_wafer(rng, x):
    scan = Scan(rng, 70, 36)
    bent = scan.oval(18, 18, 15) & ~scan.oval(between(34, 22, x), 18, 10)
    return scan.gum(bent | scan.oval(52, 18, 11), 20, shades=4).files()


@searched
def strip(rng, x):
    scan = Scan(rng, 80, 44)
    both = scan.oval(40, 9, between(22, 38, x), 5) | scan.oval(40, 30, 11)
    return scan.gum(both, 20, shades=4).files()


@searched
def filling_the_frame(rng, x):
    return _wafer(rng, size=(24, 24), radius=between(11, 16, x))[0].files()


@searched
def black_middle(rng, x):
    scan, _ = _wafer(rng, TABLE)
    return scan.paint(scan.oval(18, 17, between(2, 5, x)), DARK).files()


def _glaring(rng, x, core):
    """Streaks of film spread from the wafer, or from whatever lies in the middle."""
    scan = Scan(rng, 76, 46)
    scan.paint(scan.oval(25, 23, between(11, 16, x), waves=9, depth=0.25), (80, 82, 84))
    return scan.gum(core(scan) | scan.oval(60, 23, 11.5), 20, shades=4).files()


@searched
def clinging_glare(rng, x):
    return _glaring(rng, x, lambda scan: scan.oval(25, 23, 12, waves=5))


@searched
def glare_round_a_label(rng, x):
    return _glaring(rng, x, lambda scan: scan.box(25, 23, 21, 21, corner=3))


def _on_a_mat(rng, shape, depth):
    scan = Scan(rng, 70, 64, TABLE)
    scan.paint(shape(scan), _grain(scan, BLUE, depth))
    return scan.gum(scan.oval(35, 32, 8), 20, shades=4).files()


@searched
def hexagonal_mat(rng, x):
    def hexagon(scan):
        return np.all([scan.box(35, 32, 46, 99, turn=turn) for turn in (5, 65, 125)], axis=0)

    return _on_a_mat(rng, lambda scan: hexagon(scan) & scan.oval(35, 32, between(30, 23, x)), 10)


@searched
def blank_mat(rng, x):
    return _on_a_mat(rng, lambda scan: scan.oval(35, 32, 22, depth=0.1), 12 * x)


@searched
def smooth_wafer(rng, x):
    scan = Scan(rng, 40, 36)
    wafer = scan.oval(20, 18, 14, waves=5)
    scan.paint(wafer, WHITE).paint(wafer & _beyond(scan, 22), between(WHITE, RED, x))
    return scan.paint(scan.oval(14, 18, 4), RED).files()


@searched
def blank_beside_a_wafer(rng, x):
    scan = Scan(rng, 64, 34)
    scan.paint(scan.oval(17, 17, 13, depth=0.08), _grain(scan, RED, 6 * x))
    return scan.gum(scan.oval(48, 17, 11), 20, shades=4).files()


def _dimmed(rng, dim):
    """A wafer whose part `dim` is no lighter than the film's glare, and as grey."""
    scan, wafer = _wafer(rng, size=(44, 40), colours=((125, 100, 100), (130, 130, 130)))
    return scan.paint(dim(scan, wafer), (62, 63, 64)).files()


@searched
def dim_lobe(rng, x):
    return _dimmed(rng, lambda scan, wafer: scan.oval(between(24, 33, x), 20, 8, 11) & ~wafer)


@searched
def loose_label(rng, x):
    scan = Scan(rng, 50, 34)
    whole = scan.oval(20, 17, 16, 12)
    scan.gum(whole & ~_beyond(scan, 25), 20, shades=4)
    colours = (between(RED, BLUE, x), between(WHITE, BLUE, x))
    return scan.gum(whole & _beyond(scan, 27), 20, colours, shades=4).files()


@searched
def on_a_large_page(rng, x):
    scan = Scan(rng, 372, 112)
    return scan.gum(scan.oval(60, 50, between(6, 12, x), waves=5), 20, shades=4).files()


@searched
def on_a_middling_page(rng, x):
    scan = Scan(rng, 186, 112)
    return scan.gum(scan.oval(60, 50, between(4, 12, x), waves=5), 20, shades=4).files()


@searched
def strip_on_a_blank_mat(rng, x):
    scan = Scan(rng, 70, 64, TABLE)
    scan.paint(scan.oval(35, 32, 26, depth=0.1), BLUE)
    return scan.paint(scan.box(35, 32, between(16, 40, x), 4), WHITE).files()


@searched
def on_a_small_page(rng, x):
    scan = Scan(rng, 110, 110)
    return scan.gum(scan.oval(60, 50, between(6, 14, x), waves=5), 20, shades=4).files()


@searched
def in_a_corner_of_the_frame(rng, x):
    scan, at = Scan(rng, 30, 30), between(8, 0, x)
    return scan.gum(scan.oval(at, at, 22, waves=5), 20, shades=4).files()


@searched
def dark_grey_wafer(rng, x):
    colours = [between(0.6, 1.6, x) * np.array(each) for each in ((44, 36, 36), (52, 52, 52))]
    return _wafer(rng, PAPER, colours=colours)[0].files()


@searched
def two_colours_in_shade(rng, x):
    scan, wafer = _wafer(rng, colours=((120, 200, 235), (150, 210, 235)))
    scan.paint(wafer & _beyond(scan, 24), between((170, 215, 235), WHITE, x))
    scan.pixels[scan.oval(34, 17, 8)] *= 0.5
    return scan.files()


@searched
def small_dark_card(rng, x):
    scan = Scan(rng, 60, 56, PAPER)
    scan.paint(scan.box(30, 28, *[between(23, 30, x)] * 2), DARK)
    return scan.gum(scan.oval(30, 28, 12, waves=5), 20, shades=4).files()


# Each of these draws tells a rule apart that no scene above does.
DRAWS = (0, 0.016, 0.035, 0.053, 0.073, 0.2, 0.242, 0.246)


@family("gum", ANY, "--strokes", "20", level=2, halvings=0, at=DRAWS)
def jumble(_, x):
    """Cards, glare and wafers with odd parts, placed at random. `x` picks the draw."""
    rng = np.random.default_rng(round(1000 * x))
    grounds = np.array([DARK, DARK, TABLE, GREY, PAPER, (110, 112, 114)])
    scan = Scan(rng, 52, 42, ground := rng.choice(grounds))
    scan.pixels[:] = _grain(scan, ground, rng.choice([0, 0, 2, 4]))

    def shape(at, radius):
        if rng.random() < 0.25:
            sides = 2 * radius * rng.uniform(0.4, 1.2, 2)
            return scan.box(*at, *sides, turn=rng.uniform(0, 90), corner=rng.uniform(0, 4))
        edge = {"waves": rng.integers(3, 10), "depth": rng.choice([0.03, 0.06, 0.2])}
        return scan.oval(*at, *radius * rng.uniform(0.7, 1.2, 2), **edge)

    for _ in range(rng.integers(1, 3)):
        at, radius = rng.uniform(0.05, 0.95, 2) * (52, 42), rng.uniform(10, 14)
        at = between(at, (26, 21), rng.choice([0, 0.7]))
        if rng.random() < 0.6:
            colour = _grain(scan, rng.choice(grounds), rng.choice([0, 6]))
            scan.paint(shape(at + rng.normal(0, 2, 2), radius * rng.uniform(1, 1.7)), colour)
        faded = rng.choice([0, 0.4, 0.7])
        colours = [between(each, ground, faded) for each in (RED, WHITE)]
        scan.gum(wafer := shape(at, radius), 20, colours, shades=3)
        odd = _grain(scan, between(ground, rng.choice(grounds), 0.3 * rng.random()), 10)
        scan.paint(wafer & shape(at + rng.normal(0, 12, 2), 8), odd)
    return scan.files()
