import pandas as pd
import pytest

from speakingparts.report.held_out_figures import dot_plot


@pytest.mark.parametrize("highest", [0.505, 0.69, 1])
def test_a_percentage_on_an_axis_is_where_it_says(highest):
    table = pd.DataFrame({"row": ["a", "b"], "series": "s", "value": [0.5, highest]})
    for label in dot_plot(table, "x").axes[0].get_xticklabels():
        assert float(label.get_text().rstrip("%")) == pytest.approx(100 * label.get_position()[0])
