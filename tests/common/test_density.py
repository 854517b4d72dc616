import json

from hypothesis import given
from hypothesis import strategies as st

from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin_common import density

TEXTS = st.text(',[{"\\a\n', max_size=5)
VALUES = st.recursive(
    TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=4
)


def separators(value):
    inner = list(value.values()) if isinstance(value, dict) else value
    return max(len(inner), 1) + sum(map(separators, inner)) if isinstance(inner, list) else 0


@given(st.lists(VALUES, min_size=2, max_size=3))
def test_only_what_is_outside_strings_counts_as_values(value):
    written, count = json.dumps(value), separators(value)
    assert density.has_too_many_values(written, count - 1) and not density.has_too_many_values(written, count)


def test_messages_are_counted_at_every_depth_and_zeros_in_text_are_not(monkeypatch):
    def is_dense(*documents):
        data = AnnotateRequest(documents=documents).SerializeToString()
        return density.has_too_many_messages(data, AnnotateRequest.DESCRIPTOR)

    monkeypatch.setattr(density, "MAX_PARTS", 100)
    assert is_dense(*[{"source": {}}] * 51)
    assert not is_dense(*[{"source": {}, "text": "\0" * 200}] * 50)
    assert not density.has_too_many_messages(b"\0" * 999 + b"\xff", AnnotateRequest.DESCRIPTOR)
