import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.spreadsheet import to_csv, unguarded


def cells_of(rows):
    sheet = to_csv(["column"], rows).encode().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(sheet, newline="")))[1:]


@pytest.mark.parametrize("text", ["=1+1", "+1 555", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_a_cell_that_a_spreadsheet_would_run_is_guarded(text):
    assert cells_of([[text]]) == [[f"'{text}"]]


def test_numbers_and_ordinary_text_are_untouched():
    assert cells_of([[-3, 0.5, None, "'tis 1=1; naïve"]]) == [["-3", "0.5", "", "'tis 1=1; naïve"]]


@given(st.lists(st.text("'=-@ \t\r\n\",;aé"), min_size=1, max_size=3))
def test_any_text_is_read_back_as_it_was(row):
    assert [unguarded(cell) for cell in cells_of([row])[0]] == row
