import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

from mepat_calibrations.validation.selection import forward_select


def additive(worth):
    return lambda chosen, left: [10 - sum(worth[n] for n in (*chosen, one)) for one in left]


@pytest.mark.parametrize(
    ("worth", "options", "features", "losses"),
    [
        ([1, 3, -1, 2], {}, (1, 3, 0), (7, 5, 4)),
        ([1, 3, -1, 2], {"most": 2}, (1, 3), (7, 5)),
        ([1, 3, -1, 2], {"gain": 1.5}, (1, 3), (7, 5)),
        ([-2, -1], {}, (1,), (11,)),
        ([2, 2 + 1e-14, 0], {}, (0, 1), (8, 6)),
        ([np.nan, 1, np.inf], {}, (1,), (9,)),
        ([np.nan], {}, (), ()),
        ([], {}, (), ()),
    ],
)
def test_order_and_stopping(worth, options, features, losses):
    found = forward_select(additive(worth), range(len(worth)), **options)
    assert found.features == features
    assert found.losses == pytest.approx(losses)


def test_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 7))
    y = x @ [0, 2, 0, -1, 0.5, 0, 0] + rng.normal(size=60)

    def losses(chosen, left):
        return [-cross_val_score(LinearRegression(), x[:, [*chosen, n]], y).mean() for n in left]

    theirs = SequentialFeatureSelector(LinearRegression(), tol=1e-9).fit(x, y)
    assert sorted(forward_select(losses, range(7)).features) == list(theirs.get_support(True))
