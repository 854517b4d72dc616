"""The relevance service: filters, and the labelling that trains them."""

from collections.abc import Mapping

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_relevance.labelling.servicer import LabellingServicer
from tocsin_relevance.routing.servicer import RoutingServicer
from tocsin_relevance.screening.servicer import ScreeningServicer
from tocsin_relevance.servicer import RelevanceServicer


def build(runtime: Runtime) -> Mapping[str, object]:
    return {
        "tocsin.v1.RelevanceService": RelevanceServicer(runtime),
        "tocsin.v1.LabellingService": LabellingServicer(runtime),
        "tocsin.v1.RoutingService": RoutingServicer(runtime),
        "tocsin.v1.ScreeningService": ScreeningServicer(runtime),
    }


SERVICE = Service(
    build,
    jobs={
        "train-filter": "tocsin_relevance.training:train_filter",
        "retrain-filter": "tocsin_relevance.retraining:retrain_filter",
        "create-labelling-task": "tocsin_relevance.labelling.jobs:create_task",
        "add-labelling-items": "tocsin_relevance.labelling.jobs:add_items",
        "simulate-labelling": "tocsin_relevance.labelling.jobs:simulate_labelling",
        "train-router": "tocsin_relevance.routing.catalogue:train_router",
        "create-screening-project": "tocsin_relevance.screening.jobs:create_project",
        "add-citations": "tocsin_relevance.screening.jobs:add_citations",
        "route-screening-project": "tocsin_relevance.screening.jobs:route_project",
        "simulate-screening": "tocsin_relevance.screening.jobs:simulate_screening",
    },
)
