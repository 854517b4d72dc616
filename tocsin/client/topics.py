"""Event clusters and topic models."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from tocsin.client.arguments import DocumentLike, as_documents, as_list, each_result
from tocsin.client.connection import Connection
from tocsin.client.tagging import TaggedExample, as_tagged_examples
from tocsin.v1 import clusters_pb2 as pb
from tocsin.v1 import topic_models_pb2 as models_pb
from tocsin.v1.clusters_pb2_grpc import ClusterServiceStub
from tocsin.v1.models_pb2 import Model
from tocsin.v1.search_pb2 import SearchFilter
from tocsin.v1.topic_models_pb2_grpc import TopicModelServiceStub
from tocsin_common.documents import batches
from tocsin_common.errors import InvalidArgument
from tocsin_common.paging import paged
from tocsin_common.progress import Progress

PRUNINGS = ("HH", "HL", "LH", "NONE")


class TopicMethods(Connection):
    def cluster(
        self,
        documents: SearchFilter | Iterable[DocumentLike],
        *,
        name: str = "",
        pruning: str = "",
        progress: Progress | None = None,
        **settings: Any,
    ) -> pb.Clustering:
        """Group documents, or the stored ones that a search finds, into events.

        `settings` are the other fields of ClusterSettings. With no `name`, the clustering is kept for a day.
        """
        chosen = pb.ClusterSettings(pruning=_pruning(pruning), **settings)
        if isinstance(documents, SearchFilter):
            self.prepare("topics", "gateway", "signals")
            operation = self._clusters.ClusterSearch(
                pb.ClusterSearchRequest(name=name, settings=chosen, filter=documents)
            )
        else:
            self.prepare("topics", "gateway", "ner")
            rest = (pb.ClusterDocumentsRequest(documents=batch) for batch in batches(as_documents(documents)))
            operation = self._clusters.ClusterDocuments(
                chain([pb.ClusterDocumentsRequest(name=name, settings=chosen)], rest)
            )
        return self.wait(operation, pb.Clustering, progress)

    def clusterings(self) -> list[pb.Clustering]:
        return list(paged(self._clusters.ListClusterings, pb.ListClusteringsRequest(), "clusterings"))

    def clustering(self, name: str) -> pb.Clustering:
        return self._clusters.GetClustering(pb.GetClusteringRequest(name=name))

    def clusters(self, clustering: str, *, pruning: str = "", limit: int = 0) -> Iterator[pb.Cluster]:
        """The clusters that pruning leaves, the largest first. `pruning` is one of `PRUNINGS`."""
        request = pb.ListClustersRequest(clustering=clustering, pruning=_pruning(pruning))
        return paged(self._clusters.ListClusters, request, "clusters", limit=limit)

    def get_cluster(self, clustering: str, cluster: str, *, pruning: str = "") -> pb.Cluster:
        return self._clusters.GetCluster(
            pb.GetClusterRequest(clustering=clustering, id=cluster, pruning=_pruning(pruning))
        )

    def cluster_members(self, clustering: str, cluster: str = "") -> Iterator[pb.ClusterMember]:
        """Every document with its cluster, in the order given; or those of one cluster, the best fit first."""
        request = pb.ListClusterMembersRequest(clustering=clustering, cluster=cluster)
        return paged(self._clusters.ListClusterMembers, request, "members")

    def assign_clusters(
        self, documents: DocumentLike | Iterable[DocumentLike], *, clustering: str
    ) -> Iterator[pb.ClusterAssignment]:
        """The cluster of each new document, in order, without fitting again."""
        self.prepare("topics", "ner")
        send = self._clusters.AssignClusters
        return each_result(
            lambda batch: send(pb.AssignClustersRequest(clustering=clustering, documents=batch)).results, documents
        )

    def evaluate_clustering(
        self, name: str, groups: Mapping[str, str] | Sequence[str]
    ) -> pb.EvaluateClusteringResponse:
        """Compare a clustering with the true groups: by document id or key, or of every document in order."""
        if isinstance(groups, Mapping):
            return self._clusters.EvaluateClustering(pb.EvaluateClusteringRequest(clustering=name, groups=groups))
        return self._clusters.EvaluateClustering(pb.EvaluateClusteringRequest(clustering=name, groups_in_order=groups))

    def update_clustering(
        self,
        name: str,
        *,
        remove: str | Iterable[str] = (),
        merge: Mapping[str, str] | None = None,
        restore: str | Iterable[str] = (),
        pruning: str = "",
        **settings: Any,
    ) -> pb.Clustering:
        """Remove, merge or restore terms, or change other settings. The clusters follow at `rerun_clustering`."""
        terms: dict[str, Any] = {
            "remove_terms": as_list(remove),
            "merge_terms": merge,
            "restore_terms": as_list(restore),
        }
        return self._clusters.UpdateClustering(
            pb.UpdateClusteringRequest(name=name, pruning=_pruning(pruning), **terms | settings)
        )

    def rerun_clustering(self, name: str, *, progress: Progress | None = None) -> pb.Clustering:
        self.prepare("topics", "gateway")
        return self.wait(self._clusters.RerunClustering(pb.RerunClusteringRequest(name=name)), pb.Clustering, progress)

    def delete_clustering(self, name: str) -> None:
        self._clusters.DeleteClustering(pb.DeleteClusteringRequest(name=name))

    def rate_cluster(self, clustering: str, cluster: str, *, pruning: str = "", **answers: Any) -> pb.ClusterRating:
        """Record a rating. `answers` are the fields of ClusterRating, such as `clarity` and `fits`."""
        rating = pb.ClusterRating(cluster=cluster, pruning=_pruning(pruning), **answers)
        return self._clusters.RateCluster(pb.RateClusterRequest(clustering=clustering, rating=rating))

    def cluster_ratings(self, clustering: str) -> list[pb.ClusterRating]:
        return list(
            paged(self._clusters.ListClusterRatings, pb.ListClusterRatingsRequest(clustering=clustering), "ratings")
        )

    def cluster_rating_summaries(self, clustering: str) -> list[pb.ClusterRatingSummary]:
        """The ratings summed up, by run and pruning."""
        return list(self._clusters.ListClusterRatings(pb.ListClusterRatingsRequest(clustering=clustering)).summaries)

    def find_emerging_clusters(self, day: str = "", *, progress: Progress | None = None) -> pb.Clustering:
        """Look now for growing clusters that match no signal, in the weeks up to `day`."""
        self.prepare("topics", "gateway", "signals")
        return self.wait(
            self._clusters.FindEmergingClusters(pb.FindEmergingClustersRequest(day=day)), pb.Clustering, progress
        )

    def emerging_clusters(self) -> list[pb.Cluster]:
        """What the last look found, the most surprising first."""
        return list(paged(self._clusters.ListEmergingClusters, pb.ListEmergingClustersRequest(), "clusters"))

    def train_topic_model(
        self,
        name: str,
        documents: SearchFilter | Iterable[TaggedExample | DocumentLike],
        *,
        progress: Progress | None = None,
        **options: Any,
    ) -> Model:
        """Train a topic model on documents, or the stored ones that a search finds, and activate it.

        `options` are the fields of TrainTopicModelRequest, such as `method` and `topics`.
        """
        self.prepare("topics", "gateway")
        search, sent = (documents, ()) if isinstance(documents, SearchFilter) else (None, documents)
        first = models_pb.TrainTopicModelRequest(name=name, filter=search, **options)
        rest = (models_pb.TrainTopicModelRequest(examples=batch) for batch in batches(as_tagged_examples(sent)))
        return self.wait(self._topic_models.TrainTopicModel(chain([first], rest)), Model, progress)

    def topics(self, model: str) -> list[models_pb.Topic]:
        return list(paged(self._topic_models.ListTopics, models_pb.ListTopicsRequest(model=model), "topics"))

    def infer_topics(
        self, documents: DocumentLike | Iterable[DocumentLike], *, model: str
    ) -> Iterator[models_pb.DocumentTopics]:
        """Each document's topics, in order."""
        send = self._topic_models.InferTopics
        return each_result(
            lambda batch: send(models_pb.InferTopicsRequest(model=model, documents=batch)).results, documents
        )

    def similar_documents(
        self, documents: DocumentLike | Iterable[DocumentLike], *, model: str, limit: int = 0
    ) -> Iterator[models_pb.SimilarDocuments]:
        """For each document in order, the model's training documents that are most like it."""
        send = self._topic_models.FindSimilarDocuments
        return each_result(
            lambda batch: (
                send(models_pb.FindSimilarDocumentsRequest(model=model, documents=batch, limit=limit)).results
            ),
            documents,
        )

    def topic_periods(self, model: str, *, interval: str = "") -> list[models_pb.TopicPeriod]:
        """The topics' shares over time: by "day", "week", "month" or "year"."""
        request = models_pb.ListTopicPeriodsRequest(model=model, interval=interval)
        return list(paged(self._topic_models.ListTopicPeriods, request, "periods"))

    @property
    def _clusters(self) -> ClusterServiceStub:
        return ClusterServiceStub(self.channel)

    @property
    def _topic_models(self) -> TopicModelServiceStub:
        return TopicModelServiceStub(self.channel)


def _pruning(name: str) -> str:
    if name and name.upper() not in PRUNINGS:
        raise InvalidArgument(f"There is no pruning {name!r}. There are: {', '.join(PRUNINGS)}.", field="pruning")
    return f"CLUSTER_PRUNING_{name.upper() or 'UNSPECIFIED'}"
