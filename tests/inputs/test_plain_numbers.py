"""The quick reader of large tables must agree with the general one, or stand aside."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motifmir.errors import InputError
from motifmir.formats import text_table
from motifmir.formats.files import as_utf8
from motifmir.formats.plain_numbers import read_plain_numbers
from tests.inputs.making import assert_clean, load
from tests.inputs.test_damage import damaged
from tests.inputs.test_expression import FORMS


@pytest.mark.parametrize("style", ["{!r}", "{:.3f}", "{:.0f}", "{:.15g}", "{:.17g}", "{:.6E}"])
def test_numbers_are_read_exactly(style):
    rng = np.random.default_rng(0)
    values = rng.choice([-1, 1], 20_000) * 10 ** rng.uniform(-5, 12, 20_000)
    cells = list(map(style.format, values.tolist()))
    text = "".join(f'"a,b",{cell},NA,\n' for cell in cells).encode()
    names, found = read_plain_numbers(text, 0, (len(cells), 4), ",.", [0], [1, 2, 3])
    assert names == [["a,b"] * len(cells)]
    assert found[:, 0].tolist() == list(map(float, cells))
    assert np.isnan(found[:, 1:]).all()


@pytest.mark.parametrize(
    "row",
    ["a,1", "a,1,2,3", "a,1x,2", "a,-,2", "a,1e-,2", "a,1e-40,2", '"a,1,2', f"a,{'9' * 25},2", ""],
)
def test_it_stands_aside_for_anything_else(row):
    assert read_plain_numbers(f"{row}\n".encode(), 0, (1, 3), ",.", [0], [1, 2]) is None


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_with_it(tmp_path, monkeypatch, form):
    monkeypatch.setattr(text_table, "LARGE", 0)
    assert_clean(load(tmp_path, FORMS[form]))


@settings(max_examples=150)
@given(st.data())
def test_damaged_tables_get_the_same_answer(data):
    text = data.draw(damaged([FORMS["CSV"], FORMS["semicolons and decimal commas"]]))
    answers = []
    for large in (0, 10**9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text_table, "LARGE", large)
            try:
                table = text_table.TextTable(as_utf8(text, "table"), "table")
                cells = table.read([0], range(1, len(table.header)))
                answers.append((cells.names[0].tolist(), cells.numbers))
            except InputError as error:
                answers.append((str(error), 0))
    assert answers[0][0] == answers[1][0]
    np.testing.assert_allclose(answers[0][1], answers[1][1], rtol=1e-14)
