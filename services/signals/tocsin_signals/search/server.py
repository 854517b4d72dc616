"""Search on Elasticsearch or OpenSearch: how an entry is indexed, and how a plan is asked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tocsin_common.search_server import Collection, Json
from tocsin_common.slices import slices
from tocsin_signals.search import plan as plans
from tocsin_signals.search.entries import TERMS
from tocsin_signals.search.plan import NUMBERS, Clause, Count, Counted, Entry, Found, Hit, Kind, Plan, Words

LIVE = {"term": {"live": True}}
# Text arrives folded, so this splits and stems it as SQLite's "porter ascii" does.
ANALYSIS = {
    "tokenizer": {"folded": {"type": "pattern", "pattern": r"[\x00-\x7f&&[^a-z0-9]]+"}},
    "filter": {"bounded": {"type": "truncate", "length": 255}},
    "analyzer": {"words": {"tokenizer": "folded", "filter": ["bounded", "porter_stem"]}},
}

_ALL_AT_FIRST = 10_000
_COUNTS_A_SEARCH = 5  # of up to 11,000 buckets each, where a server refuses more than 65,535
_GRID_DEGREES = 1e-6  # positions are indexed on a grid a little finer than this


def entry_mappings(kind: Kind) -> Json:
    words = {"type": "text", "analyzer": "words"}
    return {
        "live": {"type": "boolean"},
        "title": words,
        "text": words,
        "points": {"type": "geo_point"},
        "terms": {"properties": {facet: {"type": "keyword"} for facet in TERMS}},
        "numbers": {"properties": {number: {"type": "long"} for number in NUMBERS[kind]}},
    }


def entry_fields(kind: Kind, entry: Entry) -> Json:
    terms = by_facet(entry.terms)
    return {
        "live": True,
        "title": entry.title,
        "text": entry.text,
        "points": [plans.position(point)[::-1] for point in terms.get(plans.POINT, ())],
        "terms": terms,
        "numbers": dict(zip(NUMBERS[kind], entry.numbers, strict=True)),
    }


@lru_cache(maxsize=256)
def by_facet(terms: frozenset[str]) -> Mapping[str, list[str]]:
    values = defaultdict(list)
    for term in terms:
        facet, _, value = term.partition(":")
        values[facet].append(value)
    return dict(values)


def all_of(queries: Iterable[Json]) -> Json:
    return {"bool": {"filter": list(queries)}}


def any_of(queries: Iterable[Json]) -> Json:
    return (
        {"bool": {"should": choices, "minimum_should_match": 1}} if (choices := list(queries)) else {"match_none": {}}
    )


def between(number: str, low: int, high: int) -> Json:
    return {"range": {f"numbers.{number}": {"gte": low, "lte": high}}}


class ServerSearcher:
    def __init__(self, collections: Mapping[Kind, Collection]) -> None:
        self._collections = collections

    def find(self, plan: Plan) -> Found:
        """The page and the counts go as several searches, which the server runs side by side and caches apart."""
        collection = self._collections[plan.kind]
        always = [LIVE, _query(plan.clause)]
        selections = {name: _query(clause) for name, clause in plan.selections.items()}

        def query(ignored: str = "") -> Json:
            return all_of([*always, *(own for name, own in selections.items() if name != ignored)])

        by_ignored = defaultdict(list)
        for count in plan.counts:
            by_ignored[count.ignores if count.ignores in selections else ""].append(count)
        groups = [
            (query(ignored), part)
            for ignored, counts in by_ignored.items()
            for part in slices(counts, _COUNTS_A_SEARCH)
        ]
        page, *answers = collection.search_many([_page(plan, query()), *(_counting(*group) for group in groups)])
        counted = {}
        for (scope, counts), answer in zip(groups, answers, strict=True):
            for count in counts:
                counted[count.facet] = _counted(count, answer["aggregations"])
                if count.size is None and counted[count.facet].more:
                    counted[count.facet] = Counted(collection.tally(scope, f"terms.{count.facet}"))
        hits = [Hit(hit["_id"], hit["sort"]) for hit in page["hits"]["hits"]]
        return Found(page["hits"]["total"]["value"], hits, counted)


def _page(plan: Plan, query: Json) -> Json:
    body: Json = {"query": query, "size": plan.size, "track_total_hits": True, "_source": False}
    if plan.ranked_by:
        body["query"] = {"bool": {"filter": query, "should": [_phrase(phrase) for phrase in plan.ranked_by]}}
    if plan.size:
        body["sort"] = [{_column(plan.kind, key.column): "desc" if key.descending else "asc"} for key in plan.order]
    if plan.after:
        body["search_after"] = list(plan.after)
    return body


def _column(kind: Kind, column: str) -> str:
    if column == plans.RELEVANCE:
        return "_score"
    return f"numbers.{column}" if column in NUMBERS[kind] else f"terms.{column}"


def _query(clause: Clause) -> Json:
    match clause:
        case plans.AllOf(clauses):
            return all_of(map(_query, clauses))
        case plans.AnyOf(clauses):
            return any_of(map(_query, clauses))
        case plans.Not(inner):
            return {"bool": {"must_not": _query(inner)}}
        case plans.Between(number, low, high):
            return between(number, low, high)
        case plans.Terms(facet, values):
            return {"terms": {f"terms.{facet}": values}}
        case plans.Box(south, west, north, east):
            edges = {
                "bottom": max(south - _GRID_DEGREES, -90),
                "left": max(west - _GRID_DEGREES, -180),
                "top": min(north + _GRID_DEGREES, 90),
                "right": min(east + _GRID_DEGREES, 180),
            }
            return {"geo_bounding_box": {"points": edges}}
    return _phrase(clause)


def _phrase(phrase: Words) -> Json:
    text = " ".join(phrase.words)
    title = {"match_phrase": {"title": {"query": text, "boost": plans.TITLE_WEIGHT}}}
    return title if phrase.title_only else any_of([title, {"match_phrase": {"text": text}}])


def _counting(query: Json, counts: Sequence[Count]) -> Json:
    aggregations: Json = {}
    for facet, size, also, buckets, _ in counts:
        if buckets:
            aggregations[facet] = {"filters": {"filters": {name: _query(own) for name, own in buckets.items()}}}
            continue
        aggregations[facet] = {"terms": {"field": f"terms.{facet}", "size": size or _ALL_AT_FIRST}}
        if also:
            aggregations[f"also_{facet}"] = {"terms": {"field": f"terms.{facet}", "size": len(also), "include": also}}
    return {"query": query, "size": 0, "track_total_hits": False, "aggs": aggregations}


def _counted(count: Count, aggregations: Json) -> Counted:
    own = aggregations[count.facet]
    if count.buckets:
        return Counted({name: bucket["doc_count"] for name, bucket in own["buckets"].items() if bucket["doc_count"]})
    also = aggregations[f"also_{count.facet}"]["buckets"] if count.also else []
    values = {bucket["key"]: bucket["doc_count"] for bucket in (*own["buckets"], *also)}
    return Counted(values, more=bool(own["sum_other_doc_count"]))
