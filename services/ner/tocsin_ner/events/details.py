"""Who is ill, when, and in what circumstances."""

from bisect import bisect_left

from tocsin_ner.entities import Passage
from tocsin_ner.events.statements import REPORT, Claim, Statement, tells_of_illness
from tocsin_ner.events.totals import Candidate
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.vocabulary import Condition

_MAX_CLAIMS_READ = 8
_LEAD_SENTENCES = 10
_VAGUE_GROUPS = ("animals", "crops")


class DetailReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._hosts, self._guards = lexicon.rules("hosts"), lexicon.rules("guards")
        self._flags = {
            flag: lexicon.grammar.searcher(*patterns) for flag, patterns in lexicon.pack.rules["flags"].items()
        }

    def host(self, condition: Condition, claims: list[tuple[Statement, Claim]], counts: list[Candidate]) -> str:
        """By a vote of the mentions and counts, the early ones weighing most. Illness in people outweighs the rest."""
        if len(condition.hosts) == 1:
            return condition.hosts[0]
        votes = dict.fromkeys(("human", "animal", "plant"), 0.0)
        reports = [pair for pair in claims if pair[1].stance == REPORT] or claims
        for statement, claim in reports[:_MAX_CLAIMS_READ]:
            reading = statement.passage.reading
            assert reading
            for name in self._hosts.all(reading.window(reading.position(claim.mention.start))):
                host, weak, _ = name.partition("_")
                votes[host] += statement.prominence**2 * (0.4 if weak else 1.0)
        for candidate in counts:
            count, weight = candidate.count, candidate.statement.prominence**2
            if not tells_of_illness(count) or "worldwide" in count.traits:
                continue
            if count.kind == "culled" or "animal" in count.traits:
                votes["animal"] += weight
            elif "human" in count.traits:
                if candidate.statement.claims and count.kind in ("cases", "deaths") and "implied" not in count.traits:
                    weight *= 2
                votes["human"] += weight
            elif condition.hosts[0] == "human" and count.kind != "outbreaks":
                votes["human"] += 0.2 * weight
        # With no word of animals, deaths are people's.
        if not any(votes.values()) and any(one.count.kind == "deaths" for one in counts):
            votes["human"] = 1
        votes["human"] *= 2.5 if condition.hosts[0] == "human" else 1.2
        return max(condition.hosts, key=votes.__getitem__)

    def flags(self, statements: list[Statement], lead: Passage | None) -> list[str]:
        """The flags of these sentences and, if it is given, of a text's opening."""
        stretches = [(at.passage, at.evidence.start, at.evidence.end) for at in statements]
        if lead and lead.sentences:
            end = lead.sentences[:_LEAD_SENTENCES][-1][1]
            stretches = [(lead, 0, end), *(one for one in stretches if one[0] is not lead or one[2] > end)]
        found = set()
        for passage, start, end in stretches:
            reading = passage.reading
            assert reading
            first, after = reading.position(start), bisect_left(reading.starts, end)
            for flag, searcher in self._flags.items():
                for match in searcher.finditer(reading.tags, first, after):
                    if "denied" not in self._guards.all(reading.window(match.start())):
                        found.add(flag)
                        break
        return [flag for flag in self._flags if flag in found]


def species(host: str, statements: list[Statement]) -> str:
    """The first group of animals or plants that these sentences name, or the first but a vague one."""
    names = []
    for statement in statements:
        organisms, evidence = statement.passage.organisms, statement.evidence
        first = bisect_left(organisms, evidence.start, key=lambda organism: organism.start)
        after = bisect_left(organisms, evidence.end, first, key=lambda organism: organism.start)
        names += [organism.group.name for organism in organisms[first:after] if organism.group.host == host]
    return min(names, key=_VAGUE_GROUPS.__contains__, default="")


def time_of(statements: list[Statement]) -> str:
    """The last date in the first of these sentences that has one."""
    for statement in statements:
        times, evidence = statement.passage.times, statement.evidence
        last = bisect_left(times, evidence.end, key=lambda time: time.start) - 1
        if last >= 0 and times[last].start >= evidence.start and times[last].last:
            return times[last].end_value or times[last].value
    return ""
