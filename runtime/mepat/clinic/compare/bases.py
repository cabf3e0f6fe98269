"""Keeping apart numbers of one name that came about in different ways."""

from collections import Counter
from collections.abc import Mapping

from mepat.clinic.compare.visits import People, all_rows, places, without
from mepat.clinic.views.outcomes import Quantity


def on_one_basis(people: Mapping[Quantity, People]) -> tuple[dict[Quantity, People], list[str]]:
    """Each quantity's results that rest on its commonest basis, and notes that say which that is.

    A rate from a weighed mass beside one from an estimate would show the estimate's error as a
    change. Of two that are as common, the first in the alphabet is taken.
    """
    found, notes = dict(people), []
    for quantity, own in people.items():
        rows = all_rows(own)
        counts = Counter(map(quantity.basis, rows))
        if not (basis := max(sorted(counts), key=counts.__getitem__, default="")):
            continue
        note = f"{quantity.title} is from {basis}."
        if others := [row for row in rows if quantity.basis(row) != basis]:
            found[quantity] = without(own, others)
            note += f" Results from {quantity.basis(others[0])} are left out: {places(others)}."
        notes.append(note)
    return found, notes
