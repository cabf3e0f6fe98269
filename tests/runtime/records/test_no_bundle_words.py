"""With no bundle, each test is still spoken of in its own words."""

from mepat.clinic.compare.comparison import quantity_named
from mepat.clinic.views.outcomes import outcomes_of
from mepat.clinic.views.view import view_of


def test_gum_is_compared_under_a_title_in_words():
    assert quantity_named("hue_variance", outcomes_of("gum")).title == "Variance of hue"


def test_chewing_files_are_not_called_meals():
    doubt = view_of("chewing").pair_doubt("jaw1.wav", "jaw2 bouts.csv")
    assert doubt == "their names are of different recordings"
