"""The grounds on which a signal alerts for the first time."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from tocsin_signals.alerts.episodes import Episode
from tocsin_signals.alerts.excess import PRESS, WEEK, Excess
from tocsin_signals.alerts.model import YEAR, Day, Lead, Total, counted
from tocsin_signals.alerts.policy import weight

# These circulate in every country all the time, so the first report in a year says nothing of their being new.
_UBIQUITOUS = frozenset(files("tocsin_signals").joinpath("data/ubiquitous_conditions.txt").read_text("utf-8").split())
_HISTORY_FOR_NEW = 14  # days of archive, without which everything would be new
_DAYS_TO_RECUR = 3  # with clear reports, in the year before
_CLUSTER = {"cases": 10, "deaths": 3}
_LARGE = {"cases": 100, "deaths": 20}
_GRAVE = {
    "high-consequence": "It is of high consequence.",
    "rare": "It is rare, or quick to spread.",
    "unexplained": "Its cause is unknown.",
    "watched": "It is on the watch list.",
}


class Finding(NamedTuple):
    rule: str
    words: str
    lead: Lead


class Opening:
    """One day of an episode that has not alerted."""

    def __init__(self, episode: Episode, today: Day) -> None:
        self._episode, self._today, self._needs = episode, today, episode.thresholds
        self._week, self._name = episode.week(today.day), today.subject.title
        self._gravity = _gravity(episode, today)
        self._evidence = sum(weight(day.confidence) for day in self._week) if today.confidence else 0.0
        self._reported = f"{self._name} is reported {'by an official source' if today.official else 'in the news'}"

    def findings(self) -> Iterator[Finding]:
        if self._today.subject.country:
            on_sight = () if self._is_expected() else (self._grave(), self._new())
            found = [each for each in (*on_sight, self._excess()) if each]
            yield from found or filter(None, [self._large_count() or self._without_baseline()])
        elif self._gravity and self._gravity != "rare" and not self._year_before() and self._is_clear():
            yield Finding(self._gravity, f"{self._reported}, with no place. {_GRAVE[self._gravity]}", self._today.lead)

    def why_not(self) -> str:
        """Why there are no findings."""
        today, least = self._today, counted(self._needs.least_stories, "story", "stories")
        if not today.subject.country:
            return "Reports that name no place alert only for a grave condition that is new among them."
        if self._is_expected():
            return "The condition is reaching many countries, so it takes an official report, a cluster or an excess."
        if self._gravity and not today.documents.press:
            return f"Posts alone alert from {least} in a week."
        if self._gravity and self._recurs():
            return "The condition keeps recurring here, so it takes a second story in a week, or an official report."
        if self._gravity:
            return "The week's reports were too doubtful to alert on their own."
        if threshold := self._episode.threshold(today.day):
            stories = counted(sum(today.stories), "new story", "new stories")
            return f"A common condition needs an excess. The day had {stories}, and up to {threshold.most:g} is usual."
        return f"With no baseline yet, a common condition needs an official report, deaths, or cases and {least}."

    def _grave(self) -> Finding | None:
        if not self._gravity:
            return None
        why, lead, needed = _GRAVE[self._gravity], self._today.lead, self._needs.evidence
        enough = self._is_clear() if self._gravity == "rare" else self._evidence >= needed
        if enough and not self._recurs():
            return Finding(self._gravity, f"{self._reported}. {why}", lead)
        stories = sum(len(day.confidence) for day in self._week)
        if stories > 1 and self._evidence >= 2 * needed:
            return Finding(self._gravity, f"{self._name} is reported by {stories} stories in a week. {why}", lead)
        posts = sum(day.stories.posts for day in self._week)
        if self._today.stories.posts and posts >= self._needs.least_stories and not self._recurs():
            return Finding(
                self._gravity, f"{self._name} is reported by {counted(posts, 'post')} in a week. {why}", lead
            )
        return None

    def _new(self) -> Finding | None:
        subject = self._today.subject
        if subject.kind in ("symptom", "group") or subject.condition_id in _UBIQUITOUS:
            return None
        if not self._is_clear() or any(map(self._establishes, self._year_before())):
            return None
        if self._episode.baseline(PRESS).history(self._today.day) < _HISTORY_FOR_NEW:
            return None
        words = "It is new here: the archive has no clear report of it in the year before."
        return Finding("new-to-area", words if self._gravity else f"{self._reported}. {words}", self._today.lead)

    def _excess(self) -> Finding | None:
        excess = self._episode.excess(self._today)
        return excess and Finding(self._episode.policy.detector, excess_words(excess), self._today.lead)

    def _large_count(self) -> Finding | None:
        """An excess in the totals that are stated, which sparse news can show long before one in its stories."""
        today, needs = self._today, self._needs
        large = [total for total in _harm([today]) if total.value >= _LARGE[total.kind] * (needs.jump - 1) / 2]
        if not large or not self._is_clear() or not self._episode.tests(today.day, PRESS):
            return None
        earlier = _harm(self._episode.between(today.day - self._episode.policy.baseline_days, today.day - 1))
        for total in large:
            highest = max((each.value for each in earlier if each.kind == total.kind), default=0)
            if total.value >= highest * needs.jump:
                before = f"at most {highest:,}" if highest else "none"
                words = f"A report states {total.value:,} {total.kind}, where recent ones stated {before}."
                return Finding("large-count", words, Lead(total.key, total.sentence))
        return None

    def _without_baseline(self) -> Finding | None:
        """In an archive's first days, official reports and stated harm stand in for an excess."""
        if self._gravity or self._evidence < self._needs.evidence:
            return None
        if self._today.official and self._episode.baseline(PRESS).history(self._today.day) < _HISTORY_FOR_NEW:
            words = f"{self._reported}, and there is no baseline yet."
            return Finding("official", words, self._today.lead)
        several = sum(day.stories.press for day in self._week) >= self._needs.least_stories
        totals = [total for total in _harm(self._week) if several or total.kind == "deaths"]
        if not totals or self._episode.tests(self._today.day, PRESS):
            return None
        total = max(totals, key=lambda total: (total.kind == "deaths", total.value))
        words = f"There is no baseline yet, but the news reports {counted(total.value, total.kind[:-1])}."
        return Finding("no-baseline", words, Lead(total.key, total.sentence))

    def _is_clear(self) -> bool:
        """Where less is at stake than with a condition of high consequence, the report must leave less doubt."""
        return self._evidence >= self._needs.clear_evidence

    def _year_before(self) -> list[Day]:
        return self._episode.between(self._today.day - YEAR, self._today.day - WEEK)

    def _establishes(self, day: Day) -> bool:
        """Whether a day shows that the area had the condition. A doubtful story or a stray post does not."""
        return weight(day.confidence) >= self._needs.clear_evidence or sum(day.stories) >= self._needs.least_stories

    def _is_expected(self) -> bool:
        """In a wave, word of a case in yet another country is no surprise, unless the condition is of the gravest."""
        if self._today.official or self._gravity not in ("", "rare"):
            return False
        return self._today.day in self._episode.waves and not self._is_cluster()

    def _is_cluster(self) -> bool:
        return any(total.value >= _CLUSTER[total.kind] for total in _harm([self._today]))

    def _recurs(self) -> bool:
        """Whether the area has had the condition so often that one more news story says little."""
        if self._today.official or self._gravity == "watched":
            return False
        days = sum(weight(day.confidence) >= self._needs.evidence for day in self._year_before())
        # A rare condition that the area has had at all is no longer rare there, unless it comes as a cluster.
        if self._gravity == "rare" and not self._is_cluster():
            return days > 0
        return days >= _DAYS_TO_RECUR


def excess_words(excess: Excess) -> str:
    span = "a day" if excess.days == 1 else "a week"
    stories = counted(excess.stories, "story", "stories")
    return f"{stories} in {span}, where {excess.expected:.1f} would be expected and up to {excess.bound} is usual."


def _gravity(episode: Episode, today: Day) -> str:
    """The rule by which one report of the condition is enough, if there is one."""
    subject = today.subject
    if subject.condition_id in episode.policy.watched_conditions:
        return "watched"
    if subject.kind == "unexplained":
        return "unexplained"
    return {"high": "high-consequence", "rare": "rare"}.get(subject.concern, "")


def _harm(days: list[Day]) -> list[Total]:
    return [total for day in days for total in day.totals if total.harm]
