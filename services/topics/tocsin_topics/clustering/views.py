"""A stored run as the contract's messages."""

from collections.abc import Sequence
from datetime import date

from tocsin.v1 import clusters_pb2 as pb
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.rpc.status import to_status
from tocsin_topics.clustering import display
from tocsin_topics.clustering.mixture import NONE
from tocsin_topics.clustering.settings import check_pruning
from tocsin_topics.clustering.store import Clusterings, edits_of

_QUARTILES: dict[int, tuple[display.Quartile, display.Quartile]] = {
    pb.CLUSTER_PRUNING_HH: ("high", "high"),
    pb.CLUSTER_PRUNING_HL: ("high", "low"),
    pb.CLUSTER_PRUNING_LH: ("low", "high"),
    pb.CLUSTER_PRUNING_NONE: ("all", "all"),
}


def cluster_id(cluster: int) -> str:
    return "" if cluster == NONE else str(cluster + 1)


class View:
    """A clustering's present run, under its present edits and one pruning."""

    def __init__(
        self, clusterings: Clusterings, name: str, pruning: "pb.ClusterPruning" = pb.CLUSTER_PRUNING_UNSPECIFIED
    ) -> None:
        check_pruning(pruning)
        self.entry, self.run = clusterings.open(name)
        self.clustering = self.entry.clustering
        self.pruning = pruning or self.clustering.settings.pruning
        self._fit, self._ratings = self.run.outcome.fit, clusterings.ratings
        self._edits = edits_of(self.clustering.settings)

    def shown(self) -> Sequence[int]:
        return display.quartile(self.run.clusters, _QUARTILES[self.pruning][0])

    def find(self, given: str) -> int:
        """The cluster with this id."""
        if given.isascii() and given.isdigit() and len(given) < 10 and int(given) - 1 in self.run.clusters:
            return int(given) - 1
        raise NotFound(
            f"The clustering {self.clustering.name!r} has no cluster {given[:40]!r}. It has {len(self.run.clusters):,}."
        )

    def rating_prefix(self, cluster: int) -> str:
        return f"{self.clustering.name}/{self.clustering.run:09}/{cluster:09}/"

    def clusters(self, chosen: Sequence[int]) -> list[pb.Cluster]:
        found = {cluster_id(cluster): self._cluster(cluster) for cluster in chosen}
        for rating in self._ratings.values(f"{self.clustering.name}/{self.clustering.run:09}/"):
            if rating.cluster in found:
                found[rating.cluster].ratings.append(rating)
        return list(found.values())

    def member(self, row: int) -> pb.ClusterMember:
        document, fit = self.run.documents[row], self._fit
        return pb.ClusterMember(
            id=document.id,
            cluster=cluster_id(fit.clusters[row]),
            number=row + 1,
            probability=fit.probabilities[row],
            fit=fit.probabilities[row] * fit.cosines[row],
            headline=document.headline,
            day=_iso(document.day),
            url=document.url,
            key=document.key,
            error=to_status(InvalidArgument(document.problem)) if document.problem else None,
        )

    def _cluster(self, cluster: int) -> pb.Cluster:
        rows, fit, outcome = self.run.members[cluster], self._fit, self.run.outcome
        documents = [self.run.documents[row] for row in rows]
        days = [document.day for document in documents if document.day]
        terms, entities = display.clouds(documents, self._edits)
        message = pb.Cluster(
            id=cluster_id(cluster),
            name=outcome.names[cluster],
            documents=len(rows),
            probability=fit.model.mixture.weights[cluster],
            cohesion=fit.cosines[rows].mean(),
            silhouette=fit.silhouettes[rows].mean(),
            first_day=_iso(min(days, default=0)),
            last_day=_iso(max(days, default=0)),
            terms=[pb.ClusterTerm(text=text, kind=kind, count=count) for text, kind, count in terms],
            entities=[pb.ClusterTerm(text=text, kind=kind, count=count) for text, kind, count in entities],
        )
        shown = display.quartile(rows.tolist(), _QUARTILES[self.pruning][1])
        for row in display.samples(shown, self.run.documents):
            message.samples.append(self.member(row))
            message.samples[-1].sentences.extend(display.representative(self.run.documents[row], terms + entities))
        if outcome.growth:
            growth = outcome.growth[cluster]
            earlier = sum(growth.daily) - growth.recent
            message.growth.CopyFrom(pb.ClusterGrowth(**vars(growth), earlier=earlier, emerging=growth.emerging))
        return message


def _iso(day: int) -> str:
    return date.fromordinal(day).isoformat() if day else ""
