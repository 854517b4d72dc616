"""Both searchers against plain Python, on random plans over more entries than a server pages by default."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archive import noise
from tocsin_signals.alerts.model import ordinal
from tocsin_signals.index.interface import Mark
from tocsin_signals.reports import document_key, to_row
from tocsin_signals.search import plan as plans
from tocsin_signals.search.entries import document_entry
from tocsin_signals.search.plan import NUMBERS, Count, Counted, Order, Plan
from tocsin_signals.search.server import by_facet

WORDS = ("red", "green", "blue", "wet", "dry")
SOURCES = ("a", "b", "é", "z z")
SIZE = 10_300


@pytest.fixture(scope="module")
def entries(shared):
    """Some were rewritten and some deleted after the searcher first saw them."""
    chance, messages = random.Random(1), []
    for number in range(SIZE + 20):
        (message,) = noise(chance.randrange(30), source=chance.choice(SOURCES))
        message.document.id, message.document.text = str(number), " ".join(chance.choices(WORDS, k=3))
        message.tags.extend([f"own-{number}", *chance.sample(WORDS, chance.randrange(3))])
        message.key = document_key(message.document)
        messages.append(message)
    shared.index.create_documents(list(map(to_row, messages)), Mark({}))
    assert shared.searcher.find(Plan("documents")).total == SIZE + 20
    shared.documents.delete([message.key for message in messages[SIZE:]])
    shared.documents.edit([message.key for message in messages[:50]], lambda message: message.tags.append("late"))
    for message in messages[:50]:
        message.tags.append("late")
    return [document_entry(to_row(message)) for message in messages[:SIZE]]


def meets(entry, clause):
    match clause:
        case plans.AllOf(clauses):
            return all(meets(entry, part) for part in clauses)
        case plans.AnyOf(clauses):
            return any(meets(entry, part) for part in clauses)
        case plans.Not(inner):
            return not meets(entry, inner)
        case plans.Terms(facet, values):
            return not set(by_facet(entry.terms).get(facet, ())).isdisjoint(values)
        case plans.Between(number, low, high):
            return low <= value_of(entry, number) <= high
    return " ".join(clause.words) in entry.text


def value_of(entry, column):
    names = NUMBERS["documents"]
    return entry.numbers[names.index(column)] if column in names else min(by_facet(entry.terms)[column])


def some(values):
    return st.lists(st.sampled_from(values), min_size=1, max_size=2, unique=True).map(tuple)


FIRST = ordinal("2024-01-01")
TAGS = st.builds(plans.Terms, st.just("tag"), some((*WORDS, "late", "absent")))
CLAUSES = st.recursive(
    TAGS
    | st.builds(plans.Words, some(WORDS))
    | st.builds(plans.Between, st.just("day"), st.integers(FIRST, FIRST + 15), st.integers(FIRST + 10, FIRST + 40)),
    lambda inner: (
        st.builds(plans.Not, inner)
        | st.builds(plans.AllOf, st.lists(inner, max_size=2).map(tuple))
        | st.builds(plans.AnyOf, st.lists(inner, max_size=2).map(tuple))
    ),
    max_leaves=4,
)


@settings(max_examples=15)
@given(
    clause=CLAUSES,
    selections=st.fixed_dictionaries(
        {}, optional={"tag": TAGS, "source": st.builds(plans.Terms, st.just("source"), some(SOURCES))}
    ),
    order=st.lists(
        st.builds(Order, st.sampled_from(["day", "by_source"]), st.booleans()), unique_by=lambda key: key.column
    ),
)
def test_any_plan_gets_the_answer_of_plain_python(shared, entries, clause, selections, order):
    queried = [entry for entry in entries if meets(entry, clause)]

    def selected(ignoring=""):
        others = plans.AllOf(tuple(own for name, own in selections.items() if name != ignoring))
        return [entry for entry in queried if meets(entry, others)]

    results, order = selected(), [*order, Order("tie")]
    for key in reversed(order):
        results.sort(key=lambda entry: value_of(entry, key.column), reverse=key.descending)
    counts = [Count("tag", 8, ("late",), ignores="tag"), Count("source", 2, ignores="source"), Count("week")]
    first = shared.searcher.find(Plan("documents", clause, selections, counts, order, size=7))
    after = first.hits[-1].sort_values if first.hits else ()
    second = shared.searcher.find(Plan("documents", clause, selections, (), order, after, size=7))
    assert first.total == second.total == len(results)
    assert [hit.key for hit in (*first.hits, *second.hits)] == [entry.key for entry in results[:14]]
    for count in counts:
        tally = Counter(
            value for entry in selected(count.ignores) for value in by_facet(entry.terms).get(count.facet, ())
        )
        top = sorted(tally, key=lambda value: (-tally[value], value))[: count.size]
        values = {value: tally[value] for value in (*top, *count.also) if tally[value]}
        assert first.counts[count.facet] == Counted(values, more=len(tally) > len(top))


def test_paging_passes_ten_thousand_while_documents_arrive(shared, entries):
    seen, after, order = [], (), [Order("day", descending=True), Order("tie")]
    while hits := shared.searcher.find(Plan("documents", order=order, after=after, size=2500)).hits:
        if not seen:
            (arrival,) = shared.store(noise(99), defer_signals=True)
        seen, after = seen + [hit.key for hit in hits], hits[-1].sort_values
    shared.documents.delete([arrival.key])
    assert sorted(seen) == sorted(entry.key for entry in entries)


def test_no_count_or_scan_stops_at_ten_thousand(shared, entries):
    tags = shared.searcher.find(Plan("documents", counts=[Count("tag")])).counts["tag"]
    assert tags == Counted(Counter(tag for entry in entries for tag in by_facet(entry.terms).get("tag", ())))
    assert len(shared.index.find_keys(list("0123456789abcdef"))) == SIZE
