"""ClusterService."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain

from google.longrunning.operations_pb2 import Operation

from tocsin.v1 import clusters_pb2 as pb
from tocsin.v1.signals_pb2 import GetIndexSummaryRequest
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.documents import batches, day_of
from tocsin_common.errors import Aborted, InvalidArgument
from tocsin_common.paging import page_of
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.results import open_results
from tocsin_common.rpc.streams import first_of
from tocsin_common.runtime import Runtime
from tocsin_topics.clustering import measures, settings
from tocsin_topics.clustering.mixture import NONE
from tocsin_topics.clustering.ratings import check_rating, summaries
from tocsin_topics.clustering.reading import annotate, surrogate_of
from tocsin_topics.clustering.store import EMERGING, Clusterings, edits_of
from tocsin_topics.clustering.views import View, cluster_id


class ClusterServicer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._scheduled = ""
        self._looked_at: object = None

    @cached_property
    def _clusterings(self) -> Clusterings:
        return Clusterings(self._runtime)

    def ClusterDocuments(self, requests: Iterator[pb.ClusterDocumentsRequest], call: Call) -> Operation:
        first, requests = first_of(requests)
        self._check_new(first.name, first.settings)
        return self._runtime.operations.start("cluster-documents", _counted(requests))

    def ClusterSearch(self, request: pb.ClusterSearchRequest, call: Call) -> Operation:
        self._check_new(request.name, request.settings)
        return self._runtime.operations.start("cluster-search", [request])

    def RerunClustering(self, request: pb.RerunClusteringRequest, call: Call) -> Operation:
        self._clusterings.get(request.name)
        return self._runtime.operations.start("rerun-clustering", [request])

    def ListClusterings(self, request: pb.ListClusteringsRequest, call: Call) -> pb.ListClusteringsResponse:
        page, token = page_of([one for one in self._clusterings.listed() if not one.temporary], request)
        return pb.ListClusteringsResponse(clusterings=page, next_page_token=token)

    def GetClustering(self, request: pb.GetClusteringRequest, call: Call) -> pb.Clustering:
        return self._clusterings.get(request.name).clustering

    def UpdateClustering(self, request: pb.UpdateClusteringRequest, call: Call) -> pb.Clustering:
        return self._clusterings.change(request.name, lambda present: settings.update(present, request), request.etag)

    def DeleteClustering(self, request: pb.DeleteClusteringRequest, call: Call) -> pb.DeleteClusteringResponse:
        self._clusterings.delete(request.name)
        return pb.DeleteClusteringResponse()

    def ListClusters(self, request: pb.ListClustersRequest, call: Call) -> pb.ListClustersResponse:
        view = View(self._clusterings, request.clustering, request.pruning)
        page, token = page_of(view.shown(), request)
        return pb.ListClustersResponse(
            clusters=view.clusters(page), next_page_token=token, total=len(view.shown()), clustering=view.clustering
        )

    def GetCluster(self, request: pb.GetClusterRequest, call: Call) -> pb.Cluster:
        view = View(self._clusterings, request.clustering, request.pruning)
        return view.clusters([view.find(request.id)])[0]

    def ListClusterMembers(self, request: pb.ListClusterMembersRequest, call: Call) -> pb.ListClusterMembersResponse:
        view = View(self._clusterings, request.clustering)
        rows = (
            view.run.members[view.find(request.cluster)].tolist() if request.cluster else range(len(view.run.documents))
        )
        page, token = page_of(rows, request)
        return pb.ListClusterMembersResponse(members=map(view.member, page), next_page_token=token)

    def AssignClusters(self, request: pb.AssignClustersRequest, call: Call) -> pb.AssignClustersResponse:
        entry, run = self._clusterings.open(request.clustering)
        edits = edits_of(entry.fitted_settings)
        response = pb.AssignClustersResponse()
        documents, results = open_results(request.documents, response.results)
        annotated = chain.from_iterable(annotate(self._runtime.channel, batch) for batch in batches(documents))
        surrogates, waiting = [], []
        for document, result, found in zip(documents, results, annotated, strict=True):
            if found.HasField("error"):
                result.error.CopyFrom(found.error)
            else:
                surrogates.append(edits.apply(surrogate_of(document, found.annotation)))
                waiting.append(result)
        for result, cluster, probability in zip(waiting, *run.outcome.fit.model.assign(surrogates), strict=True):
            if cluster != NONE:
                result.cluster, result.cluster_name = cluster_id(cluster), run.outcome.names[cluster]
                result.probability = probability
        return response

    def EvaluateClustering(self, request: pb.EvaluateClusteringRequest, call: Call) -> pb.EvaluateClusteringResponse:
        run = self._clusterings.open(request.clustering)[1]
        if len(request.groups_in_order) not in (0, len(run.documents)):
            raise InvalidArgument(
                f"There are {len(request.groups_in_order):,} groups for {len(run.documents):,} documents.",
                field="groups_in_order",
            )
        named = {name: group for name, group in request.groups.items() if name}
        groups = list(request.groups_in_order) or [named.get(one.key) or named.get(one.id, "") for one in run.documents]
        if not (rows := [row for row, group in enumerate(groups) if group]):
            raise InvalidArgument("The reference gives a group for none of the clustering's documents.", field="groups")
        clusters = run.outcome.fit.clusters.tolist()
        reference = [groups[row] for row in rows]
        found = [-1 - row if clusters[row] == NONE else clusters[row] for row in rows]
        links, b_cubed = (
            pb.ClusterAgreement(precision=agreement.precision, recall=agreement.recall, f1=agreement.f1)
            for agreement in (measures.links(reference, found), measures.b_cubed(reference, found))
        )
        return pb.EvaluateClusteringResponse(
            documents=len(rows), groups=len(set(reference)), clusters=len(set(found)), links=links, b_cubed=b_cubed
        )

    def RateCluster(self, request: pb.RateClusterRequest, call: Call) -> pb.ClusterRating:
        rating = request.rating
        view = View(self._clusterings, request.clustering, rating.pruning)
        if rating.run not in (0, view.clustering.run):
            raise Aborted("The clustering has been run again, and its clusters are others now.", reason="STALE_RUN")
        cluster = view.find(rating.cluster)
        check_rating(rating, set((view.run.members[cluster] + 1).tolist()))
        rating.run, rating.pruning, rating.user = view.clustering.run, view.pruning, call.user
        rating.cluster, rating.cluster_name = cluster_id(cluster), view.run.outcome.names[cluster]
        rating.time.GetCurrentTime()
        self._clusterings.ratings.put(f"{view.rating_prefix(cluster)}{rating.pruning}/{call.user}", rating)
        return rating

    def ListClusterRatings(self, request: pb.ListClusterRatingsRequest, call: Call) -> pb.ListClusterRatingsResponse:
        self._clusterings.get(request.clustering)
        ratings, prefix = self._clusterings.ratings, f"{request.clustering}/"
        page, token = ratings.page(request, prefix)
        summed = [] if request.page_token else summaries(ratings.values(prefix))
        return pb.ListClusterRatingsResponse(ratings=page, next_page_token=token, summaries=summed)

    def FindEmergingClusters(self, request: pb.FindEmergingClustersRequest, call: Call) -> Operation:
        day_of(request.day)
        return self._runtime.operations.start("find-emerging-clusters", [request])

    def ListEmergingClusters(
        self, request: pb.ListEmergingClustersRequest, call: Call
    ) -> pb.ListEmergingClustersResponse:
        if not self._clusterings.find(EMERGING):
            return pb.ListEmergingClustersResponse()
        view = View(self._clusterings, EMERGING, pb.CLUSTER_PRUNING_NONE)
        growth = view.run.outcome.growth
        emerging = sorted(
            (cluster for cluster in view.shown() if growth[cluster].emerging), key=lambda c: growth[c].p_value
        )
        page, token = page_of(emerging, request)
        return pb.ListEmergingClustersResponse(
            clusters=view.clusters(page), next_page_token=token, clustering=view.clustering
        )

    def look_for_emerging(self) -> None:
        """The scheduled look. It waits for the one before, and for the index or the day to change."""
        earlier = self._runtime.ledger.get(self._scheduled) if self._scheduled else None
        if earlier and not earlier.done:
            return
        self._scheduled = ""
        summary = SignalServiceStub(self._runtime.channel).GetIndexSummary(GetIndexSummaryRequest())
        state = datetime.now(UTC).date(), summary
        if state == self._looked_at and not (earlier and earlier.HasField("error")):
            return
        if summary.documents or self._clusterings.find(EMERGING):
            self._scheduled = self.FindEmergingClusters(pb.FindEmergingClustersRequest(), Call()).name
            self._looked_at = state

    def _check_new(self, name: str, given: pb.ClusterSettings) -> None:
        settings.completed(given)
        if name:
            self._clusterings.check_free(name)
        self._clusterings.sweep()


def _counted(requests: Iterator[pb.ClusterDocumentsRequest]) -> Iterator[pb.ClusterDocumentsRequest]:
    total = 0
    for request in requests:
        if (total := total + len(request.documents)) > settings.MAX_DOCUMENTS:
            raise InvalidArgument(
                f"At most {settings.MAX_DOCUMENTS:,} documents can be clustered at once.", reason="TOO_MANY_DOCUMENTS"
            )
        yield request
    if not total:
        raise InvalidArgument("There are no documents to cluster.", reason="NOTHING_TO_CLUSTER", field="documents")
