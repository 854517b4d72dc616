"""Choosing among namesakes by the other places of the document, and deciding which mentions are places at all."""

from collections import defaultdict

from tocsin_ner.places import world
from tocsin_ner.places.evidence import ACCEPTED, PlaceMention
from tocsin_ner.places.gazetteer import OBSCURE_RANK, SURE, Candidate, Gazetteer
from tocsin_ner.places.model import COUNTRY, DATELINE, DISTRICT, NAME, REGION, TOWN, UNKNOWN, Location, Place
from tocsin_ner.places.spelling import key_of

# The rest of a document cannot make a place of a mention with a lower score.
HOPELESS = ACCEPTED - 2.0
# Context never overturns a gap in rank as wide as this. Only a qualifier can.
_WIDEST_SWING = 4.5
# With no other place to go by, a town below this rank is a toss-up if a namesake abroad comes within this gap of it.
_TOSS_UP_RANK, _TOSS_UP_GAP = 6.0, 0.75
_FITTING_KINDS = {REGION: (REGION,), DISTRICT: (DISTRICT, REGION), TOWN: (TOWN,)}


class Context:
    """The countries and regions that a document's names vote for. A name's own vote never counts for it."""

    def __init__(self, hint: str) -> None:
        self.votes: dict[str, float] = defaultdict(float)
        self.total = 0.0
        self._cast: dict[str, tuple[Place, float]] = {}
        if hint:
            self.votes[hint] = self.total = 1.0

    def vote(self, key: str, place: Place, weight: float) -> None:
        """Cast a name's vote, in place of any that it cast before."""
        if key in self._cast:
            earlier, earlier_weight = self._cast[key]
            self._count(earlier, -earlier_weight)
        self._cast[key] = place, weight
        self._count(place, weight)

    def _count(self, place: Place, weight: float) -> None:
        if place.country:
            self.total += weight
            self.votes[place.country] += weight
            if place.region_id:
                self.votes[place.region_id] += weight

    def support(self, key: str, place: Place) -> float:
        own, weight = self._cast.get(key) or (place, 0.0)
        votes, others = self.votes, self.total - weight * bool(own.country)
        if others < 0.01 or not place.country:
            return 0.0
        for_country = votes.get(place.country, 0.0) - weight * (own.country == place.country)
        if for_country < 0.01:
            facts = world.countries().get(place.country)
            borders = facts and any(votes.get(code, 0.0) > weight * (code == own.country) for code in facts.neighbours)
            return 0.5 if borders else 0.0
        support = 1.0 + 1.2 * for_country / max(others, 1.0)
        if place.kind == COUNTRY:
            return support
        for_region = votes.get(place.region_id, 0.0) - weight * (own.region_id == place.region_id)
        return support + 1.2 * min(for_region, 1.5)

    def leading_country(self) -> str:
        countries = [(votes, code) for code, votes in self.votes.items() if len(code) == 2 and votes > 0.01]
        return max(countries, key=lambda pair: pair[0])[1] if countries else ""


class Resolver:
    """Resolves the mentions of one document. A name means one place throughout, unless its context says otherwise."""

    def __init__(self, mentions: list[PlaceMention], hint: str, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._context = Context(hint)
        self._chosen: dict[tuple[str, str], tuple[Candidate, float]] = {}
        self._people = {mention.name.key for mention in mentions if mention.personal}
        self._best: dict[str, PlaceMention] = {}
        counts: dict[str, int] = defaultdict(int)
        for mention in mentions:
            key = mention.name.key
            if key in self._people and not (mention.cued or mention.kind or mention.qualifier or mention.personal):
                mention.score -= 4.5
            counts[key] += 1
            if key not in self._best or mention.score > self._best[key].score:
                self._best[key] = mention
        voters = [(key, best) for key, best in self._best.items() if _has_vote(best)]
        if len(voters) == 1 and not hint and _is_toss_up(voters[0][1].candidates):
            toss_up, _ = voters.pop()
            for mention in mentions:
                if mention.name.key == toss_up:
                    mention.candidates = ()
        weights = {key: _vote_weight(best, counts[key]) for key, best in voters}
        for key, best in voters:
            self._context.vote(key, best.candidates[0].place, weights[key])
        if len(voters) > 1 or hint:
            for key, best in sorted(voters, key=lambda voter: voter[1].candidates[0].rank):
                if not _is_clear(best.candidates):
                    self._context.vote(key, self._weigh(key, best.candidates, best.kind)[0].place, weights[key])
        self._leader = self._context.leading_country()

    def locations(self, mentions: list[PlaceMention]) -> list[Location]:
        locations = []
        last_country = ""
        for mention in mentions:
            if place := self._place(mention, last_country):
                locations.append(Location(mention.start, mention.end, place, mention.name.demonym, mention.role))
                if place.country and not mention.name.demonym and mention.role not in (DATELINE, NAME):
                    last_country = place.country
        return locations

    def _place(self, mention: PlaceMention, last_country: str) -> Place | None:
        key, candidates, weight, _, _ = mention.name
        if weight >= SURE and mention.score >= ACCEPTED and mention.candidates is candidates and _is_clear(candidates):
            return candidates[0].place
        best = self._best[key]
        score = mention.score
        if best is not mention and best.score >= ACCEPTED + 0.5 and key not in self._people:
            score += max(1.0, min(best.score - mention.name.weight, ACCEPTED + 0.5 - mention.name.weight))
        if score < HOPELESS:
            return None
        # What a qualifier settled once holds for the bare name too.
        is_bare = not (mention.qualifier or mention.role or mention.name.weight >= SURE)
        source = best if best.qualifier and is_bare else mention
        if source.candidates:
            candidate, support = self._choose(source)
            if support >= 1 or source.qualifier or not self._is_stray(mention, candidate, support):
                return candidate.place if score + min(0.6 * support, 2.0) >= ACCEPTED else None
            if mention.name.generic and mention.plural:
                return None  # "Western states"
            score -= 1.0
        if score + 0.5 * bool(self._leader) < ACCEPTED:
            return None
        return self._unknown(mention, source.qualifier, last_country)

    def _is_stray(self, mention: PlaceMention, candidate: Candidate, support: float) -> bool:
        """Whether a candidate that the document hardly supports is only the namesake of a place that is missing."""
        if mention.name.generic:
            return True
        if mention.role == DATELINE or self._leader in ("", candidate.place.country):
            return False
        return candidate.rank < OBSCURE_RANK + 1 if mention.kind else candidate.rank < OBSCURE_RANK and not support

    def _choose(self, mention: PlaceMention) -> tuple[Candidate, float]:
        key = mention.name.key
        if mention.candidates is not mention.name.candidates:
            return self._weigh(key, mention.candidates, mention.kind)
        if (key, mention.kind) not in self._chosen:
            self._chosen[key, mention.kind] = self._weigh(key, mention.candidates, mention.kind)
        return self._chosen[key, mention.kind]

    def _weigh(self, key: str, candidates: tuple[Candidate, ...], kind: str) -> tuple[Candidate, float]:
        """The likeliest candidate, and the support that it has from the rest of the document."""
        fitting = _FITTING_KINDS.get(kind, ())
        best, best_total = (candidates[0], 0.0), 0.0
        for candidate in candidates:
            if candidate.rank + _WIDEST_SWING < best_total:
                break
            support = self._context.support(key, candidate.place)
            total = candidate.rank + support + (1.5 if candidate.place.kind in fitting else 0.0)
            if total > best_total:
                best, best_total = (candidate, support), total
        return best

    def _unknown(self, mention: PlaceMention, qualifier: PlaceMention | None, last_country: str) -> Place:
        name = " ".join(mention.written.split())
        if qualifier and qualifier.candidates:
            outer = self._choose(qualifier)[0].place
            if outer.kind != COUNTRY:
                return outer._replace(id="", name=name, kind=UNKNOWN, population=0)
            code = outer.country
        else:
            votes = self._context.votes
            code = last_country if votes.get(last_country, 0.0) * 2 >= votes.get(self._leader, 0.0) else self._leader
        country = self._gazetteer.pack.countries.get(code or self._leader)
        if not country:
            return Place("", name, UNKNOWN)
        if mention.kind == REGION and (region := self._gazetteer.region_spelt(mention.name.key, country.country)):
            return region
        return Place("", name, UNKNOWN, country.country, country.name, who_region=country.who_region)


def _is_clear(candidates: tuple[Candidate, ...]) -> bool:
    """Whether context cannot put another candidate first, as with most countries."""
    return len(candidates) == 1 or candidates[0].rank - candidates[1].rank > _WIDEST_SWING


def _is_toss_up(candidates: tuple[Candidate, ...]) -> bool:
    """Whether a name alone does not tell the country, as with Beni, which is in Bolivia and in Congo."""
    rank, place = candidates[0]
    rivals = (other.place for other in candidates if other.rank > rank - _TOSS_UP_GAP)
    return rank < _TOSS_UP_RANK and any(
        rival.country != place.country and key_of(rival.name) == key_of(place.name) for rival in rivals
    )


def _has_vote(mention: PlaceMention) -> bool:
    return mention.score >= ACCEPTED and bool(mention.candidates) and not mention.name.generic


def _vote_weight(mention: PlaceMention, count: int) -> float:
    weight = 0.5 if mention.name.demonym or mention.role in (DATELINE, NAME) else 1.0
    return weight * min(count, 9) ** 0.5
