import pytest

from tocsin_relevance.labelling.votes import Answer, Ballots, wilson_interval

GOLD = {100: True, 101: False, 102: True, 103: False}


def ballots(*answers, **options):
    made = Ballots(GOLD, **options)
    for answer in answers:
        made.add(Answer(*answer))
    return made


def passes(labeller, wrong=0):
    return [(item, right != (n < wrong), labeller) for n, (item, right) in enumerate(GOLD.items())]


def test_an_item_waits_for_its_votes_and_a_tie_for_one_more():
    assert ballots((1, True, "a"), votes=2).tally().waiting == {1}
    tie = ballots((1, True, "a"), (1, False, "b"), votes=2).tally()
    assert tie.waiting == tie.conflicts == {1} and 1 not in tie.labels
    assert ballots((1, True, "a"), (1, False, "b"), (1, False, "c"), votes=2).tally().labels[1] is False


def test_the_more_trusted_vote_wins():
    assert ballots(*passes("a"), *passes("b", wrong=1), (1, True, "a"), (1, False, "b")).tally().labels[1] is True


def test_failing_the_gold_questions_voids_even_earlier_answers():
    made = ballots((1, True, "a"), *passes("a", wrong=2))
    assert made.trust("a") == 0 and 1 not in made.tally().labels


def test_a_gold_question_cannot_be_tried_twice():
    assert ballots((100, False, "a"), (100, True, "a")).records["a"].gold_right == 0


def test_a_later_answer_replaces_or_takes_back_an_earlier_one():
    assert ballots((1, True, "a"), (1, False, "a")).tally().labels[1] is False
    assert 1 not in ballots((1, True, "a"), (1, None, "a")).tally().labels


def test_overruling_settles_a_conflict():
    tally = ballots((1, True, "a"), (1, True, "b"), (1, False, "c", True)).tally()
    assert tally.labels[1] is False and not tally.conflicts


def test_a_person_outranks_a_resolved_or_imported_label():
    tally = ballots((1, True), (2, True), (3, True, "x", False, True), (2, False, "a"), (3, False, "a")).tally()
    assert [tally.labels[item] for item in (1, 2, 3)] == [True, False, False] and tally.resolved == {1}


def test_agreement_matches_krippendorffs_worked_example():
    first, second = [0, 1, 0, 0, 0, 0, 0, 0, 1, 0], [1, 1, 1, 0, 0, 1, 0, 0, 0, 0]
    answers = [(item, bool(said), who) for who, row in (("a", first), ("b", second)) for item, said in enumerate(row)]
    tally = ballots(*answers).tally()
    assert (tally.agreement, tally.alpha) == pytest.approx((0.6, 0.095), abs=0.001)


def test_the_interval_of_a_share_is_wilsons():
    assert wilson_interval(0, 100) == pytest.approx((0, 0.037), abs=0.001)
    assert wilson_interval(10, 100) == pytest.approx((0.055, 0.174), abs=0.001)
