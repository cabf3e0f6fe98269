"""What mypy must accept and refuse in a user's program. It is checked with the source, never run.

An ignore that silences nothing is an error, so each one here shows that a mistake is caught.
"""

from typing import assert_type

import numpy as np
from PIL import Image

import mepat
from mepat.assays.chewing import CHEWING
from mepat.assays.gum import GUM, GumResult


def with_the_test_named(scan: Image.Image) -> None:
    test = mepat.load("gum.mepat.xml", GUM)
    [result] = test.run(scan, strokes=20, subject="A")
    assert_type(result, GumResult)
    assert_type(result.efficiency, float | None)
    test.report(["a.jpg", "b.jpg"], strokes=20, pair=True)
    test.run(sheet="samples.csv")
    assert_type(mepat.measure(CHEWING, np.zeros(9), rate=100)[0].chews, int | None)

    test.run(scan, stroks=20)  # type: ignore[call-arg]
    test.run(scan, strokes="20")  # type: ignore[arg-type]
    test.run(scan, rate=100)  # type: ignore[call-arg]
    mepat.measure(GUM, scan, outline="best")  # type: ignore[call-overload]
    print(result.chews)  # type: ignore[attr-defined]


def with_any_bundle() -> None:
    [result] = mepat.load("gum.mepat.xml").run("a.jpg", "b.jpg", strokes=20, pair=True)
    print(result.efficiency)
