"""Search on Elasticsearch or OpenSearch: how an entry is indexed, and how a plan is asked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tocsin_common.search_server import Collection, Json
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
_BUCKETS_A_REQUEST = 40_000  # a server refuses more than 65,535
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
    return {
        "live": True,
        "title": entry.title,
        "text": entry.text,
        "points": [plans.position(point)[::-1] for point in entry.terms.get(plans.POINT, ())],
        "terms": entry.terms,
        "numbers": dict(zip(NUMBERS[kind], entry.numbers, strict=True)),
    }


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
        collection = self._collections[plan.kind]
        # A selection that some count ignores must stay out of the query, and narrow the hits afterwards.
        ignored = {count.ignores for count in plan.counts}
        selections = {name: _query(clause) for name, clause in plan.selections.items()}
        late = {name: query for name, query in selections.items() if name in ignored}
        query = all_of([LIVE, _query(plan.clause), *(selections[name] for name in selections if name not in late)])
        first, *others = _by_request(plan.counts)
        answer = collection.search(_page(plan, query, late) | {"aggs": _aggregations(first, late)})
        counts = _counted(first, late, answer)
        for more in others:
            body = {"query": query, "size": 0, "aggs": _aggregations(more, late)}
            counts |= _counted(more, late, collection.search(body, refresh=False))
        for count in plan.counts:
            if count.size is None and counts[count.facet].more:
                scope = all_of([query, _others(late, count.ignores)])
                counts[count.facet] = Counted(collection.tally(scope, f"terms.{count.facet}"))
        hits = [Hit(hit["_id"], hit["sort"]) for hit in answer["hits"]["hits"]]
        return Found(answer["hits"]["total"]["value"], hits, counts)


def _page(plan: Plan, query: Json, late: Mapping[str, Json]) -> Json:
    body: Json = {"query": query, "size": plan.size, "track_total_hits": True, "_source": False}
    if plan.ranked_by:
        body["query"] = {"bool": {"filter": query, "should": [_phrase(phrase) for phrase in plan.ranked_by]}}
    if late:
        body["post_filter"] = all_of(late.values())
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


def _by_request(counts: Sequence[Count]) -> list[list[Count]]:
    requests: list[list[Count]] = [[]]
    buckets = 0
    for count in counts:
        size = (count.size or _ALL_AT_FIRST) + len(count.also)
        if buckets + size > _BUCKETS_A_REQUEST:
            requests.append([])
            buckets = 0
        requests[-1].append(count)
        buckets += size
    return requests


def _others(late: Mapping[str, Json], ignored: str) -> Json:
    return all_of(query for name, query in late.items() if name != ignored)


def _scope(count: Count, late: Mapping[str, Json]) -> str:
    """Counts that ignore the same selection, or none, share one pass over the results."""
    return count.ignores if count.ignores in late else "all"


def _aggregations(counts: Sequence[Count], late: Mapping[str, Json]) -> Json:
    scopes: defaultdict[str, Json] = defaultdict(dict)
    for count in counts:
        inner, field = scopes[_scope(count, late)], f"terms.{count.facet}"
        if count.buckets:
            inner[count.facet] = {"filters": {"filters": {name: _query(own) for name, own in count.buckets.items()}}}
            continue
        inner[count.facet] = {"terms": {"field": field, "size": count.size or _ALL_AT_FIRST}}
        if count.also:
            inner[f"also_{count.facet}"] = {"terms": {"field": field, "size": len(count.also), "include": count.also}}
    if not late:
        return scopes["all"]
    return {scope: {"filter": _others(late, scope), "aggs": inner} for scope, inner in scopes.items()}


def _counted(counts: Sequence[Count], late: Mapping[str, Json], answer: Json) -> dict[str, Counted]:
    results = {}
    for count in counts:
        inner = answer["aggregations"][_scope(count, late)] if late else answer["aggregations"]
        own = inner[count.facet]
        if count.buckets:
            values = {name: bucket["doc_count"] for name, bucket in own["buckets"].items() if bucket["doc_count"]}
        else:
            also = inner[f"also_{count.facet}"]["buckets"] if count.also else []
            values = {bucket["key"]: bucket["doc_count"] for bucket in (*own["buckets"], *also)}
        results[count.facet] = Counted(values, more=bool(own.get("sum_other_doc_count")))
    return results
