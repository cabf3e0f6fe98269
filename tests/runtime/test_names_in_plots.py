"""Users' names in plots are whole, and never drawn as boxes."""

import numpy as np

from mepat.clinic.views.timeline import timeline
from mepat.documents.plots import image, new_figure
from mepat.documents.sections import Picture, picture_file


def test_letters_that_the_font_lacks_stay_text():
    name = "とろみ付きの水を飲み込むときの音" * 2
    content = timeline({name: np.array([[1.0, 2]])}, 0, 9)
    assert f">{name}</text>" in content.decode()
    assert Picture(content, "").address.startswith("data:image/svg+xml")


def test_a_plot_is_named_after_what_it_is():
    figure, axes = new_figure()
    assert list(picture_file("a", image(figure))) == ["a.png"]
    axes.set_title("水")
    assert list(picture_file("a", image(figure))) == ["a.svg"]
