"""Analysts' corrections of stories. They are kept on the documents, so they outlast a new annotation."""

import time
from collections.abc import Callable

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Event
from tocsin_common.errors import FailedPrecondition, InvalidArgument, NotFound
from tocsin_signals.evidence import Evidence
from tocsin_signals.index.interface import DocumentRow, Index
from tocsin_signals.names import Names
from tocsin_signals.reports import KEY_LENGTH, event_in
from tocsin_signals.state import find_signal
from tocsin_signals.store import DocumentStore, timestamp
from tocsin_signals.verdicts import Verdicts

_PLACE_FIELDS = ("country", "country_name", "who_region", "region", "place", "latitude", "longitude")
_MAX_CORRECTIONS = 50


class Corrections:
    def __init__(
        self, index: Index, store: DocumentStore, verdicts: Verdicts, clock: Callable[[], float] = time.time
    ) -> None:
        self._index, self._store, self._verdicts, self._clock = index, store, verdicts, clock

    def apply(self, request: pb.CorrectStoryRequest, user: str, names: Names, regional: tuple[str, ...]) -> int:
        """Correct a story as CorrectStory describes, and return how many documents that changed."""
        moved = bool(request.condition.strip() or request.place.strip())
        if moved + request.irrelevant + request.restore != 1:
            raise InvalidArgument(
                "Do one thing: give a condition or place, or mark the story irrelevant, or restore it."
            )
        document = stored_document(self._index, request.document_key)
        if request.restore:
            return self._restore(document, user)
        if len(document.message.corrections) >= _MAX_CORRECTIONS:
            raise FailedPrecondition(f"The story has {_MAX_CORRECTIONS} corrections. Restore it, then correct it.")
        row = find_signal(self._index, request.signal_id)
        if not (story := Evidence(self._index, row, regional).story_of(document.key, document.day)):
            raise NotFound(
                f"The document is not in the signal {row.id}. Read its stories again.", reason="NOT_IN_SIGNAL"
            )
        move, now, first = _move(request, names), self._clock(), story[0].key
        keys = [report.key for report in story]

        def correct(message: pb.StoredDocument) -> None:
            if wrong := event_in(message, row.series, row.message.region):
                # Only the first document lists them all, so that a much-copied story takes no more room than it must.
                listed = keys if message.key == first else [first]
                message.corrections.add(
                    time=timestamp(now),
                    user=user,
                    irrelevant=request.irrelevant,
                    wrong=wrong,
                    right=move(wrong) if moved else None,
                    story_keys=listed,
                )

        changed = sum(self._store.edit(keys, correct).values())
        self._verdicts.add([first], relevant=moved, basis="story", user=user, time=now)
        return changed

    def _restore(self, document: DocumentRow, user: str) -> int:
        if not (corrections := document.message.corrections):
            return 0
        first = corrections[-1].story_keys[0]
        holders = [document, *self._index.get_documents([first]).values()]
        keys = {key for row in holders for each in row.message.corrections for key in (row.key, *each.story_keys)}
        changed = sum(self._store.edit(sorted(keys), lambda message: message.ClearField("corrections")).values())
        if corrections[-1].irrelevant:
            self._verdicts.add([first], relevant=True, basis="story", user=user, time=self._clock())
        return changed


def stored_document(index: Index, key: str) -> DocumentRow:
    if not (len(key) == KEY_LENGTH and (row := index.get_documents([key]).get(key))):
        raise NotFound(f"There is no document with the key {key[:60]!r}.", reason="NO_SUCH_DOCUMENT")
    return row


def _move(request: pb.CorrectStoryRequest, names: Names) -> Callable[[Event], Event]:
    """The function that gives an event the requested condition and place."""
    condition = names.condition(request.condition, "condition").condition if request.condition.strip() else None
    place = names.place(request.place, "place") if request.place.strip() else None

    def move(wrong: Event) -> Event:
        right = Event()
        right.CopyFrom(wrong)
        if condition:
            right.condition, right.condition_id, right.condition_kind = condition.name, condition.id, condition.kind
            right.icd9, right.concern, right.subtype = condition.icd9, condition.concern, ""
        if place:
            for name in (*_PLACE_FIELDS, "place_assumed"):
                right.ClearField(name)
            right.MergeFrom(Event(**{f.name: value for f, value in place.ListFields() if f.name in _PLACE_FIELDS}))
        return right

    return move
