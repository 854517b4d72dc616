"""What the experts of a project teach its router.

Teaching takes seconds and saves a whole model, so a decision only leaves a mark, and the router catches up with all
the marks when it is next used.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import structlog

from tocsin.v1.routing_pb2 import RouterExample
from tocsin_common.errors import Aborted, InvalidArgument, NotFound
from tocsin_common.records import Table
from tocsin_common.runtime import Runtime

if TYPE_CHECKING:
    from tocsin_relevance.routing.router import Router
    from tocsin_relevance.screening.project import OpenProject

log = structlog.get_logger()


class Lessons:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._marks = Table(runtime.records, "screening-lesson", set[int])

    def mark(self, router: str, project: str, records: Collection[int]) -> None:
        """Note that these records of a project may teach a router, which is NAME or NAME@VERSION.

        Only marked records are taught, so that an old decision cannot undo a later correction of the router.
        """
        if records:
            key = f"{router.partition('@')[0]}/{project}"
            self._marks.update(key, lambda marked: marked.update(records), default=set)

    def catch_up(self, router: str) -> None:
        """Teach a router's active version what is waiting for it. A numbered version stays as it is."""
        for key, _ in list(self._marks.items(f"{router}/")):
            self._settle(key)

    def pass_on(self, project: str) -> None:
        """Teach every router what is waiting for it in a project."""
        for key in [key for key, _ in self._marks.items() if key.endswith(f"/{project}")]:
            self._settle(key)

    def _settle(self, key: str) -> None:
        router, project = key.split("/")
        records, revision = self._marks.read(key)
        if not records:  # another replica has just taught them
            return
        try:
            with suppress(NotFound):  # the project or the router has been deleted
                self._teach(router, project, records)
        except Aborted:  # somebody else is teaching it, and the mark can wait
            return
        except InvalidArgument as error:
            log.warning("router not taught", router=router, project=project, message=error.message)
        self._marks.delete(key, expect=revision)

    def _teach(self, router: str, name: str, records: set[int]) -> None:
        from tocsin_relevance.routing.catalogue import load_router, teach
        from tocsin_relevance.screening.project import Projects

        with Projects(self._runtime).open(name) as project:
            examples = list(_new_examples(project, records, load_router(self._runtime.models, router).value))
        if examples:
            teach(self._runtime, router, examples)


def _new_examples(project: "OpenProject", records: set[int], router: "Router") -> Iterator[RouterExample]:
    """An expert confirms a record's domain by including it, and corrects it by sending it on."""
    from tocsin_relevance.routing.corpus import Abstract
    from tocsin_relevance.screening.review import INCLUDED

    said = dict(project.review.sent)
    for decision in project.decisions:
        place = decision.record - 1
        # To include a record from the background's queue says that it has a domain, but not which.
        in_domain = decision.queue not in ("", router.settings.background)
        if decision.included and in_domain and project.review.stages[0].status[place] == INCLUDED:
            said[place] = decision.queue
    known = dict(zip(router.corpus.keys, router.corpus.labels, strict=True))
    for place, domain in said.items():
        if place + 1 not in records or domain not in router.domains:
            continue
        document = project.citation(project.members[place][0]).document
        if domain not in known.get(Abstract(document.title, document.text).key(), ()):
            yield RouterExample(document=document, domains=[domain])
