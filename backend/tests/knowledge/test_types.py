import pytest
from pydantic import ValidationError

from tests.support.rulings import passage
from tests.support.wording import citation


@pytest.mark.parametrize(("start", "end"), [(0, 4), (0, 6), (5, 0), (-5, 0)])
def test_a_citation_whose_quote_cannot_be_its_span_cannot_be_built(start, end):
    with pytest.raises(ValidationError, match="is not the span"):
        citation("Five.", start=start, end=end)


def test_a_span_is_counted_in_code_points():
    cited = passage("Yes. Café 🙂 too.", start=10, end=26).cite(5, 11)
    assert (cited.quote, cited.start, cited.end) == ("Café 🙂", 15, 21)
