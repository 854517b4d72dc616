"""The topics service: event clusters, topic models, taggers and tagged corpora."""

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_common.settings import load_settings
from tocsin_topics.clustering.servicer import ClusterServicer
from tocsin_topics.clustering.settings import EmergingSettings
from tocsin_topics.corpus.servicer import CorpusServicer
from tocsin_topics.tagging.servicer import TaggingServicer
from tocsin_topics.topic_models.servicer import TopicModelServicer


def _build(runtime: Runtime) -> dict[str, object]:
    clusters = ClusterServicer(runtime)
    if seconds := load_settings(EmergingSettings).emerging_seconds:
        runtime.every(seconds, "emerging-clusters", clusters.look_for_emerging)
    return {
        "tocsin.v1.ClusterService": clusters,
        "tocsin.v1.CorpusService": CorpusServicer(runtime),
        "tocsin.v1.TaggingService": TaggingServicer(runtime),
        "tocsin.v1.TopicModelService": TopicModelServicer(runtime),
    }


SERVICE = Service(
    _build,
    jobs={
        "apply-tagger": "tocsin_topics.tagging.servicer:apply",
        "build-corpus": "tocsin_topics.corpus.servicer:build",
        "cluster-documents": "tocsin_topics.clustering.jobs:cluster_documents",
        "cluster-search": "tocsin_topics.clustering.jobs:cluster_search",
        "find-emerging-clusters": "tocsin_topics.clustering.jobs:find_emerging",
        "rerun-clustering": "tocsin_topics.clustering.jobs:rerun",
        "train-tagger": "tocsin_topics.tagging.servicer:train",
        "train-topic-model": "tocsin_topics.topic_models.servicer:train",
    },
)
