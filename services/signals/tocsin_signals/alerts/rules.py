"""The alert policy: the days on which an episode asks for attention, and why.

Days are judged in order, each by what was published up to it.
"""

from collections.abc import Iterator

from tocsin_signals.alerts.episodes import Episode
from tocsin_signals.alerts.excess import POSTS, PRESS
from tocsin_signals.alerts.model import Alert, Day, Lead, Total, counted
from tocsin_signals.alerts.openings import Finding, Opening, excess_words

_MEMORY_DAYS = 180  # a signal that has not alerted for this long is judged as if it never had
_PAUSES_TO_FORGET = 4
_LEAST_RISE = {"cases": 20, "deaths": 10}


def raise_alerts(episode: Episode) -> list[Alert]:
    """An episode's alerts: its first, and each escalation."""
    if episode.days[0].subject.condition_id in episode.policy.muted_conditions:
        return []
    alerts: list[Alert] = []
    known = _Known(episode)
    for today in episode.days:
        if known.alerts and today.day - known.alerts[-1].day > _MEMORY_DAYS:
            known = _Known(episode)
        known.read(today)
        if findings := list(known.escalations(today) if known.alerts else Opening(episode, today).findings()):
            words = " ".join(finding.words for finding in findings)
            alerts.append(Alert(today.day, tuple(finding.rule for finding in findings), words, findings[0].lead))
            known.announce(alerts[-1])
    return alerts


def why_quiet(episode: Episode, alert_days: list[int], day: int) -> str:
    """Why a day of an episode has no alert."""
    today = next((each for each in episode.days if each.day >= day), episode.days[-1])
    subject = today.subject
    if subject.condition_id in episode.policy.muted_conditions:
        return f"The policy mutes {subject.condition}."
    if earlier := [each for each in alert_days if 0 < today.day - each <= _MEMORY_DAYS]:
        ago = counted(today.day - earlier[-1], "day")
        return f"The signal had alerted {ago} before, and this day brought no escalation."
    return Opening(episode, today).why_not()


class _Known:
    """What an episode's reports have said so far, and how much of it the last alert covered."""

    def __init__(self, episode: Episode) -> None:
        self.alerts: list[Alert] = []
        self._episode = episode
        self._totals: dict[str, Total] = {}
        self._regions: dict[str, Lead] = {}
        self._human: Lead | None = None
        self._other_hosts = False
        self._told_totals: dict[str, int] = {}
        self._told_regions: set[str] = set()
        self._told_human = False
        self._told_stories = 0

    def read(self, today: Day) -> None:
        for total in today.totals:
            highest = self._totals.get(total.kind)
            if total.harm and total.value > (highest.value if highest else 0):
                self._totals[total.kind] = total
        if not self._told_regions and not self._regions:
            # The first place within the country says where the outbreak is, not that it has spread.
            self._told_regions.update(today.regions)
        self._regions = today.regions | self._regions
        self._human = self._human or today.human
        self._other_hosts = self._other_hosts or any(host != "human" for host in today.hosts)

    def announce(self, alert: Alert) -> None:
        self.alerts.append(alert)
        self._told_totals = {kind: total.value for kind, total in self._totals.items()}
        self._told_regions.update(self._regions)
        self._told_human = self._human is not None
        self._told_stories = self._stories(alert.day)

    def escalations(self, today: Day) -> Iterator[Finding]:
        if not today.subject.country:
            return
        if self._human and self._other_hosts and not self._told_human:
            yield Finding("first-human-case", "The first human case is reported.", self._human)
        if (deaths := self._totals.get("deaths")) and "deaths" not in self._told_totals and self._is_first_death(today):
            words = f"The first report of a death: {deaths.value:,} so far."
            yield Finding("first-death", words, Lead(deaths.key, deaths.sentence))
        for finding in (self._spread(), self._count_jump(), self._story_jump(today)):
            if finding and self._is_due(finding.rule, today.day):
                yield finding

    def _is_first_death(self, today: Day) -> bool:
        """Whether no earlier day had one, not even among those that have been forgotten."""
        stated = (day for day in self._episode.days for total in day.totals if total.harm and total.kind == "deaths")
        return next(stated) is today

    def _is_due(self, rule: str, day: int) -> bool:
        """The first escalation of a kind alerts at once. Each further one waits twice as long as the one before."""
        repeats = sum(rule in alert.rules for alert in self.alerts)
        return not repeats or day - self.alerts[-1].day >= self._episode.thresholds.pause * 2 ** (repeats - 1)

    def _spread(self) -> Finding | None:
        if not (regions := sorted(self._regions.keys() - self._told_regions)):
            return None
        more = f" and {len(regions) - 3} more" if len(regions) > 3 else ""
        return Finding("new-region", f"Now also in {', '.join(regions[:3])}{more}.", self._regions[regions[0]])

    def _count_jump(self) -> Finding | None:
        for kind, total in self._totals.items():
            # A first total only says how large the outbreak is. It is what later ones are measured against.
            told = self._told_totals.setdefault(kind, total.value) if kind == "cases" else self._told_totals.get(kind)
            if told and total.value >= max(told * self._episode.thresholds.jump, told + _LEAST_RISE[kind]):
                words = f"{kind.capitalize()} have risen from {told:,} to {total.value:,}."
                return Finding("count-jump", words, Lead(total.key, total.sentence))
        return None

    def _story_jump(self, today: Day) -> Finding | None:
        """An excess that dwarfs the stories of the last alert, or that comes long after it."""
        episode, needs = self._episode, self._episode.thresholds
        stale = today.day - self.alerts[-1].day > _PAUSES_TO_FORGET * needs.pause
        if not stale and self._stories(today.day) < max(self._told_stories, needs.least_stories) * needs.jump:
            return None
        if excess := episode.excess(today):
            return Finding("story-jump", excess_words(excess), today.lead)
        busiest, stories = max(sum(day.stories) for day in episode.days if day.day < today.day), sum(today.stories)
        if stories >= busiest * needs.jump and not any(episode.tests(today.day, each) for each in (PRESS, POSTS)):
            return Finding("story-jump", f"{stories} stories in a day, up from at most {busiest}.", today.lead)
        return None

    def _stories(self, day: int) -> int:
        return sum(sum(each.stories) for each in self._episode.week(day))
