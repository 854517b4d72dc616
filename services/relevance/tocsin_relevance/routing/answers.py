"""A router's answers and reports, in the contract's terms."""

import numpy as np

from tocsin.v1 import routing_pb2 as pb
from tocsin_common.models import Loaded
from tocsin_common.rpc.results import open_results
from tocsin_relevance.measures import sigmoid
from tocsin_relevance.routing.bayes import domain_terms
from tocsin_relevance.routing.catalogue import vectors_of
from tocsin_relevance.routing.router import Router

_CUES = 5


def route(loaded: Loaded[Router], request: pb.RouteDocumentsRequest, recall: float | None) -> pb.RouteDocumentsResponse:
    router, response = loaded.value, pb.RouteDocumentsResponse()
    documents, results = open_results(request.documents, response.results, model=loaded.reference)
    if not documents:
        return response
    inputs = vectors_of(router, documents)
    log_odds, assigned = router.route(inputs, recall)
    scores, given, orders = sigmoid(log_odds).tolist(), assigned.tolist(), np.argsort(-log_odds).tolist()
    weights = router.model.term_weights(inputs.terms if request.explain else [])
    for row, result in enumerate(results):
        for domain in orders[row]:
            label = result.labels.add(
                label=router.domains[domain], score=scores[row][domain], assigned=given[row][domain]
            )
            if request.explain and label.assigned:
                held = inputs.counts[row]
                columns, added = held.indices, held.data * weights[held.indices, domain]
                for best in np.argsort(-added)[: min(_CUES, int((added > 0).sum()))]:
                    label.cues.add(text=inputs.terms[columns[best]], weight=float(added[best]))
    return response


def report(loaded: Loaded[Router], terms: int, recall: float | None) -> pb.RouterReport:
    router, message = loaded.value, pb.RouterReport(model=loaded.manifest)
    matrix, figures = router.confusion(recall)
    for domain, tables in enumerate(domain_terms(router.corpus, terms)):
        common, distinctive = (
            [pb.DomainTerm(term=term, probability=share) for term, share in table] for table in tables
        )
        message.domains.add(
            name=router.domains[domain],
            examples=int(router.corpus.truth[:, domain].sum()),
            routed_to=dict(zip(router.domains, matrix[domain].tolist(), strict=True)),
            precision=figures[domain]["precision"],
            recall=figures[domain]["recall"],
            common_terms=common,
            distinctive_terms=distinctive,
        )
    return message
