"""The Python client."""

from tocsin.client.activities import ActivityMethods
from tocsin.client.detectors import DetectorMethods
from tocsin.client.evaluation import EvaluationMethods
from tocsin.client.icd9 import Icd9Methods
from tocsin.client.ingest import IngestMethods
from tocsin.client.keys import KeyMethods
from tocsin.client.labelling import LabellingMethods
from tocsin.client.models import ModelMethods
from tocsin.client.ner import NerMethods
from tocsin.client.relevance import RelevanceMethods
from tocsin.client.reports import ReportMethods
from tocsin.client.routing import RoutingMethods
from tocsin.client.screening import ScreeningMethods
from tocsin.client.search import SearchMethods
from tocsin.client.signals import SignalMethods
from tocsin.client.sources import SourceMethods
from tocsin.client.storage import StorageMethods
from tocsin.client.tagging import TaggingMethods
from tocsin.client.topics import TopicMethods


class Client(
    ActivityMethods,
    DetectorMethods,
    EvaluationMethods,
    Icd9Methods,
    IngestMethods,
    KeyMethods,
    LabellingMethods,
    ModelMethods,
    NerMethods,
    RelevanceMethods,
    ReportMethods,
    RoutingMethods,
    ScreeningMethods,
    SearchMethods,
    SignalMethods,
    SourceMethods,
    StorageMethods,
    TaggingMethods,
    TopicMethods,
):
    """Tocsin from Python. Use it in a `with` block.

    It calls a running gateway if there is one, and otherwise starts the services that it needs. Results are the
    contract's messages, and failures are `TocsinError`s. Any generated stub can be built on its `channel`.
    """
