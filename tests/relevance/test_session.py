import numpy as np
import pytest

from tests.support.filters import labelled
from tocsin_relevance.labelling.options import RESOLUTIONS, STRATEGIES, Options
from tocsin_relevance.labelling.resolution import Resolver, topic_numbers
from tocsin_relevance.labelling.session import Session
from tocsin_relevance.labelling.simulation import simulate
from tocsin_relevance.labelling.votes import Answer, Ballots
from tocsin_relevance.reading import Reading

ROWS = labelled(120)
TEXTS, LABELS = [row["text"] for row in ROWS], [row["relevant"] for row in ROWS]


def session(known=(), gold=None, **options):
    made = Session(TEXTS, None, Options(**options), Ballots(gold or {}, votes=options.get("votes", 1)))
    for item in known:
        made.ballots.add(Answer(item, LABELS[item], known=True))
    return made


@pytest.mark.parametrize(
    "options", [{"strategy": name} for name in STRATEGIES] + [{"resolution": name} for name in RESOLUTIONS[1:]], ids=str
)
def test_a_simulation_repeats_and_sees_only_the_labels_that_it_pays_for(options):
    seen = []
    steps, _ = simulate(
        session(**options), lambda item: seen.append(item) or LABELS[item], range(12), budget=7, batch=3
    )
    assert seen == [*range(12), *(step.item for step in steps if step.asked)] and len(seen) <= 12 + 7
    assert len({step.item for step in steps}) == len(steps)
    assert simulate(session(**options), LABELS.__getitem__, range(12), budget=7, batch=3)[0] == steps


def test_it_learns_from_no_known_label_and_stops_when_the_pool_is_spent():
    steps, snapshots = simulate(session(), LABELS.__getitem__, (), budget=500, batch=20)
    assert len(steps) == len(TEXTS) == snapshots[-1].labels
    fresh, trained = labelled(30, seed=1), snapshots[-1].filter
    verdicts = [one.score >= trained.threshold for one in trained.judge([Reading(row["text"]) for row in fresh])]
    assert verdicts == [row["relevant"] for row in fresh]


def test_strategies_order_the_pool_by_score():
    def first(strategy):
        made = session(range(9), strategy=strategy)
        return made.fitted().scores[made.next_items("a", 1)[0][0]]

    assert abs(first("uncertain") - 0.5) < abs(first("confident") - 0.5)
    assert first("likely") == session(range(9)).fitted().scores[9:].max()


def test_a_second_labeller_gets_the_waiting_items_first_and_none_that_are_taken():
    made = session(range(9), votes=2)
    mine, _ = made.next_items("a", 3)
    assert not set(mine) & set(made.next_items("b", 3, taken=mine)[0])
    for item in mine:
        made.ballots.add(Answer(item, True, "a"))
    assert made.next_items("b", 3)[0] == sorted(mine)
    assert not set(mine) & set(made.next_items("a", 50)[0])


def test_gold_questions_come_early_and_to_everybody():
    made = session(gold={item: LABELS[item] for item in range(4)})
    for labeller in "ab":
        assert set(made.next_items(labeller, 8)[0][1::2]) == {0, 1, 2, 3}


def test_the_numbers_of_topics_follow_the_equations():
    assert topic_numbers(10, 10) == (1, 1, 1)  # equation 4.3 alone would give no background topic
    assert topic_numbers(60, 101) == (3, 6, 2)


@pytest.mark.parametrize("method", ["plda-inference", "plda-topics"])
def test_resolution_labels_clear_items_and_defers_in_the_three_cases(method):
    common = " news today update report latest" * 2
    seeds = ["fever cough rash ward" + common, "album guitar tour band" + common] * 20
    candidates = [
        "fever cough rash ward",
        "album guitar tour band",
        "fever unheard",
        common,
        "fever cough album guitar",
    ]
    resolver = Resolver(seeds + candidates, method, 0.8, seed=0)
    assert resolver.resolve(np.arange(40), np.arange(40) % 2 == 0, np.arange(40, 45)) == {40: True, 41: False}
