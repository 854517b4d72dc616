import pytest

from tocsin.cli.layout import layout
from tocsin.cli.signal_view import totals_not_of_people
from tocsin.v1.signals_pb2 import Signal

HEADINGS = ["Id", "Condition", "Place", "First day", "Cases", "Deaths"]
ROW = ["481f5c9d0a1b", "Hantavirus infection", "Democratic Republic of the Congo", "2026-05-13", "11,825", "1,194"]


@pytest.mark.parametrize("room", range(30, 121, 6))
def test_a_narrow_terminal_cuts_off_no_word_or_number(room):
    lines = list(layout(HEADINGS, [ROW], [False] * 4 + [True] * 2, room))
    assert max(map(len, lines)) <= room
    assert set(" ".join(ROW).split()) <= set(" ".join(lines).split())


def test_a_total_that_is_not_of_people_says_so():
    counts = [{"kind": "cases"}, {"kind": "cases", "non_human": True}, {"kind": "deaths", "non_human": True}]
    assert totals_not_of_people(Signal(counts=counts, hosts=["animal", "human"])) == ["deaths in animals"]
