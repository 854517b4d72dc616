"""The settings of a clustering and of the emerging view: defaults, limits and changes."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from tocsin.v1 import clusters_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_common.settings import Seconds
from tocsin_topics.clustering.store import edits_of
from tocsin_topics.documents import check_range

METHODS = ("events", "thesis")
MAX_DOCUMENTS = 200_000
_MAX_CLUSTERS = 5000
_MAX_RESTARTS = 100
_MAX_TERMS = 1000
_MAX_TERM_CHARACTERS = 200


class EmergingSettings(msgspec.Struct, frozen=True):
    """`docs/topics.md` describes each field."""

    emerging_seconds: Seconds = 3600
    emerging_days: Annotated[int, msgspec.Meta(ge=2, le=365)] = 35
    emerging_recent_days: Annotated[int, msgspec.Meta(ge=1)] = 7

    def __post_init__(self) -> None:
        if self.emerging_recent_days >= self.emerging_days:
            raise InvalidArgument(
                "TOCSIN_EMERGING_RECENT_DAYS must be less than TOCSIN_EMERGING_DAYS.", reason="BAD_SETTING"
            )


def check_pruning(pruning: int) -> None:
    if pruning not in pb.ClusterPruning.values():
        raise InvalidArgument(f"There is no pruning {pruning}.", field="pruning")


def completed(given: pb.ClusterSettings) -> pb.ClusterSettings:
    """The settings with their defaults filled in, or an error that says what is wrong with them."""
    if given.method not in ("", *METHODS):
        raise InvalidArgument(
            f"There is no clustering method {given.method[:60]!r}. There are: {', '.join(METHODS)}.", field="method"
        )
    check_range("clusters", given.clusters, _MAX_CLUSTERS)
    check_range("restarts", given.restarts, _MAX_RESTARTS)
    check_pruning(given.pruning)
    if max(len(given.removed_terms), len(given.merged_terms)) > _MAX_TERMS:
        raise InvalidArgument(
            f"At most {_MAX_TERMS:,} terms can be removed, and as many merged.", reason="TOO_MANY_TERMS"
        )
    settings = pb.ClusterSettings(
        method=given.method or METHODS[0],
        clusters=given.clusters,
        restarts=given.restarts or 3,
        seed=given.seed,
        pruning=given.pruning or pb.CLUSTER_PRUNING_HH,
        removed_terms=sorted({_term(term).casefold() for term in given.removed_terms}),
        merged_terms={_term(term).casefold(): _term(target) for term, target in given.merged_terms.items()},
    )
    edits_of(settings)
    return settings


def update(settings: pb.ClusterSettings, request: pb.UpdateClusteringRequest) -> None:
    def keys(terms: Iterable[str]) -> set[str]:
        return {_term(term).casefold() for term in terms}

    superseded = keys([*request.restore_terms, *request.remove_terms, *request.merge_terms])
    settings.removed_terms[:] = [*(set(settings.removed_terms) - superseded), *request.remove_terms]
    for term in superseded & set(settings.merged_terms):
        del settings.merged_terms[term]
    settings.merged_terms.update(request.merge_terms)
    settings.pruning = request.pruning or settings.pruning
    for field in ("method", "clusters", "restarts", "seed"):
        if request.HasField(field):
            setattr(settings, field, getattr(request, field))
    settings.CopyFrom(completed(settings))


def _term(typed: str) -> str:
    if not 0 < len(term := " ".join(typed.split())) <= _MAX_TERM_CHARACTERS:
        raise InvalidArgument(f"A term must have 1 to {_MAX_TERM_CHARACTERS} characters.", reason="BAD_TERM")
    return term
