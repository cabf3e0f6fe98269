"""Finding one wafer entered under two people, as when its sides were filed apart.

Such twins let a model meet a held-out wafer in training, and flatter its figures.
"""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mepat.assays.gum import regions
from mepat_calibrations.validation.dataset import Dataset
from mepat_calibrations.validation.folds import Indices

DIRECTIONS = 128
CLOSE = 0.55  # of an outline's irregularity: strangers' smooth wafers are alike in mm
DISTINCT = 0.75  # of the distance to the next most similar outline
SHARED_WAFERS = 2  # one look-alike may be chance


def radii(outline: regions.Mask, pixel_mm: float) -> NDArray[Any]:
    """The outline's distance from its centre in mm, in evenly spaced directions."""
    rows, columns = np.nonzero(outline)
    x, y = max(regions.contours(outline), key=len)[:, 0].T
    edge = (x - columns.mean() + 1j * (y - rows.mean())) * pixel_mm
    directions = np.linspace(-np.pi, np.pi, DIRECTIONS, endpoint=False)
    return np.interp(directions, np.angle(edge), np.abs(edge), period=2 * np.pi)


def twin_pairs(dataset: Dataset) -> list[tuple[int, int]]:
    """Rows with equal strokes and, turned or mirrored, one outline; of people who share several."""
    shapes, strokes, people = dataset.details["radii"], dataset.truth, dataset.people
    pairs = []
    for count in np.unique(strokes):
        rows = np.flatnonzero(strokes == count)
        if len(rows) < 3:
            continue
        distances = _distances(shapes[rows])
        nearest, (least, second) = distances.argmin(axis=1), np.sort(distances)[:, :2].T
        alike = (least < CLOSE * _irregularity(shapes[rows])) & (least < DISTINCT * second)
        pairs += [
            (int(rows[one]), int(rows[other]))
            for one, other in enumerate(nearest)
            if alike[one] and nearest[other] == one and one < other
        ]
    shared = Counter(frozenset(people[list(pair)]) for pair in pairs)
    linked = {who for who, count in shared.items() if len(who) == 2 and count >= SHARED_WAFERS}
    return [pair for pair in pairs if frozenset(people[list(pair)]) in linked]


def linked_people(dataset: Dataset) -> Indices:
    """Each row's group, where people who share a wafer are one group."""
    people, pairs = dataset.people, np.array(twin_pairs(dataset), int).reshape(-1, 2)
    links = coo_array((np.ones(len(pairs)), tuple(people[pairs].T)), (people.max() + 1,) * 2)
    return connected_components(links, directed=False)[1][people]


def _irregularity(shapes: NDArray[Any]) -> NDArray[Any]:
    """The RMS of each outline's radii in mm, once its size, offset and ovalness are taken out."""
    return np.fft.irfft(np.fft.rfft(shapes) * (np.arange(DIRECTIONS // 2 + 1) > 2)).std(axis=1)


def _distances(shapes: NDArray[Any]) -> NDArray[Any]:
    """The RMS difference of each two outlines' radii, at the best turn and mirroring, in mm."""
    spectra, energy = np.fft.rfft(shapes), (shapes**2).sum(axis=1)
    overlap = [
        np.maximum(np.fft.irfft(each * spectra), np.fft.irfft(each * spectra.conj())).max(axis=1)
        for each in spectra
    ]
    distances = np.sqrt(
        np.maximum(energy[:, None] + energy - 2 * np.array(overlap), 0) / DIRECTIONS
    )
    np.fill_diagonal(distances, np.inf)
    return distances
