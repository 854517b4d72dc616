"""The ner service."""

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_ner.activities.servicer import ACTIVITIES_JOB, ActivityServicer
from tocsin_ner.servicer import NerServicer
from tocsin_ner.syntax.servicer import SyntaxServicer
from tocsin_ner.terms.current import Editions
from tocsin_ner.terms.servicer import GAZETTEER_JOB, TermServicer
from tocsin_ner.terms.store import TermStore

_WARM_UP = "Kenya reported 12 new cases of cholera on 3 May, the second outbreak there. A man has died."


def build(runtime: Runtime) -> dict[str, object]:
    store = TermStore(runtime)
    editions = Editions(store)
    if runtime.settings.background:
        # A server is ready only with its gazetteer open. A one-off command opens just what it uses.
        editions.annotator().annotate(_WARM_UP)
    return {
        "tocsin.v1.NerService": NerServicer(editions),
        "tocsin.v1.TermService": TermServicer(runtime, store, editions),
        "tocsin.v1.SyntaxService": SyntaxServicer(),
        "tocsin.v1.ActivityService": ActivityServicer(runtime),
    }


SERVICE = Service(
    build,
    jobs={
        GAZETTEER_JOB: "tocsin_ner.terms.gazetteers:add_gazetteer",
        ACTIVITIES_JOB: "tocsin_ner.activities.servicer:acquire",
    },
)
