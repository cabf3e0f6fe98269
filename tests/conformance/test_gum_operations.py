"""The operations of spec/gum.md, written from its words, against the libraries that mepat calls."""

import cv2
import numpy as np
import pytest
from PIL import Image

from mepat.assays.gum import regions

RNG = np.random.default_rng(0)
PIXELS = RNG.integers(0, 256, (61, 47, 3), np.uint8)


def blobs(count):
    rng = np.random.default_rng(1)
    for _ in range(count):
        mask = np.zeros((90, 90), np.uint8)
        box = (45, 45), rng.uniform(25, 55, 2).tolist(), rng.uniform(0, 90)
        corners = cv2.boxPoints(box) + rng.uniform(-4, 4, (4, 2))
        cv2.fillConvexPoly(mask, corners.round().astype(np.int32), 1)
        yield regions.opened(mask, rng.uniform(0, 11))


@pytest.mark.parametrize("factor", range(2, 13))
def test_block_average(factor):
    starts = [np.arange(0, length, factor) for length in PIXELS.shape[:2]]

    def sums(values):
        return np.add.reduceat(np.add.reduceat(values, starts[0], 0), starts[1], 1)

    total, n = sums(PIXELS.astype(int)), sums(np.ones(PIXELS.shape, int))
    stated = (total + n // 2 - ((n == factor**2) & (factor in (3, 5)))) // n
    np.testing.assert_array_equal(Image.fromarray(PIXELS).reduce(factor), stated)


def test_halving_rounds_ties_up():
    even = PIXELS[:60, :46]
    total = even.astype(int).reshape(30, 2, 23, 2, 3).sum(axis=(1, 3))
    halved = cv2.resize(even, (23, 30), interpolation=cv2.INTER_AREA)
    np.testing.assert_array_equal(halved, (total + 2) // 4)


@pytest.mark.parametrize("size", [(40, 52), (31, 37), (60, 75)])
def test_area_resize(size):
    def weights(old, new):
        ends, cells = np.arange(new + 1)[:, None] * old / new, np.arange(old)
        return np.diff(np.clip(ends - cells, 0, 1), axis=0) * new / old

    down, across = weights(61, size[1]), weights(47, size[0])
    exact = np.einsum("ij,jkc,lk->ilc", down, PIXELS, across, optimize=True)
    error = np.abs(cv2.resize(PIXELS, size, interpolation=cv2.INTER_AREA) - exact).max()
    assert error < (0.501 if size[0] < 47 else 1)


def test_a_mask_is_doubled():
    mask = (RNG.random((40, 40)) < 0.5).astype(np.uint8)
    grey = np.pad(mask * 255.0, 1, "reflect")
    for _ in range(2):
        grey = (grey[:-2] + 2 * grey[1:-1] + grey[2:]).T / 4
    grey = np.floor(grey + 0.5)
    for _ in range(2):
        places = (np.arange(80) + 0.5) / 2 - 0.5
        grey = np.array([np.interp(places, range(40), row) for row in grey]).T
    clear = np.abs(grey - 127.5) > 0.5
    np.testing.assert_array_equal(regions.resized(mask, (80, 80))[clear], (grey > 127.5)[clear])


def _corners(hull):
    points = hull[:, 0] @ np.array([1, 1j])
    limit = 0.015 * np.abs(points - np.roll(points, 1)).sum()
    last = int(np.lexsort((points.real, points.imag))[0] + 1) % len(points)
    for _ in range(3):
        apart = np.abs(np.roll(points, -last) - points[last]).round(9)
        first, last = last, (last + int(apart.argmax())) % len(points)

    def off(point, start, end):
        return np.abs(((point - start) * np.conj(end - start)).imag) / abs(end - start)

    def kept(start, end):
        inner = np.arange(start + 1, start + (end - start) % len(points)) % len(points)
        apart = off(points[inner], points[start], points[end])
        if not len(inner) or apart.max() <= limit:
            return [points[start]]
        return kept(start, inner[apart.argmax()]) + kept(inner[apart.argmax()], end)

    corners, index = kept(first, last) + kept(last, first), 0
    while index < len(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        slanted = before.real != after.real and before.imag != after.imag
        if slanted and off(corners[index], before, after) <= limit / np.sqrt(2):
            del corners[index]
        index += 1
    return corners


def test_corners():

    for hull in map(regions.hull, blobs(100)):
        found = cv2.approxPolyDP(hull, 0.015 * cv2.arcLength(hull, True), True)
        assert set(_corners(hull)) == set(found[:, 0] @ np.array([1, 1j]))


def test_the_pixels_of_a_hull():
    rows, columns = np.mgrid[:90, :90]
    for hull in map(regions.hull, blobs(20)):
        points = hull[:, 0] @ np.array([1, 1j])
        sides = np.roll(points, -1) - points
        outwards = -(((columns + 1j * rows)[..., None] - points) * sides.conj()).imag
        beyond = (outwards / np.maximum(abs(sides.real), abs(sides.imag))).max(axis=2)
        box = np.zeros((90, 90), bool)
        box[regions.window(drawn := cv2.fillConvexPoly(np.zeros((90, 90), np.uint8), hull, 1))] = 1
        clear = np.abs(beyond - 0.5) > 1e-9
        np.testing.assert_array_equal(drawn[clear], (box & (beyond < 0.5))[clear])
