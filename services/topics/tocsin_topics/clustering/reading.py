"""Documents and their annotations as surrogates."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

from tocsin.v1.annotation_pb2 import Annotation
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest, AnnotateResult
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.documents import headline
from tocsin_common.rpc.channel import Channel
from tocsin_common.text import clipped, content_words
from tocsin_topics.clustering.surrogates import Surrogate

MAX_CHARACTERS = 20_000
"""How much of a text is read."""
_NAMED = ("disease", "syndrome")
_ADDRESS = re.compile(r"https?://\S+")
_SENTENCES = 8
_SENTENCE_CHARACTERS = 300


def annotate(channel: Channel, documents: Sequence[Document]) -> Sequence[AnnotateResult]:
    request = AnnotateRequest(documents=documents)
    for document in request.documents:
        if len(text := document.text) > MAX_CHARACTERS:
            document.text = text[:MAX_CHARACTERS]
    return NerServiceStub(channel).Annotate(request).results


def surrogate_of(document: Document, annotation: Annotation, key: str = "") -> Surrogate:
    text = document.text[:MAX_CHARACTERS]
    mentions: dict[str, dict[str, int]] = {}
    others: list[str] = []
    inside: list[str] = []
    for written, entities in ((document.title[:MAX_CHARACTERS], annotation.title), (text, annotation)):
        position = 0
        for start, end, kind, name in sorted(_entities(entities, written)) if written else ():
            if start >= len(written):
                break
            others.append(written[position:start])
            inside.append(written[max(start, position) : end])
            position = max(position, end)
            if kind:
                counts = mentions.setdefault(kind, {})
                counts[name] = counts.get(name, 0) + 1
        others.append(written[position:])
    mentions["word"] = Counter(content_words(_ADDRESS.sub(" ", " ".join(others))))
    sentences = [text[span.start : span.end] for span in annotation.sentences[:_SENTENCES]] or [text]
    surrogate = Surrogate(
        id=document.id,
        key=key,
        url=document.url,
        headline=headline(document),
        day=date.fromisoformat(annotation.published).toordinal() if annotation.published else 0,
        sentences=[clipped(sentence, _SENTENCE_CHARACTERS) for sentence in sentences if sentence],
        mentions=mentions,
        entity_words=Counter(content_words(" ".join(inside))),
    )
    if annotation.events:
        main = annotation.events[0]
        surrogate.country = main.country_name
        # A disease that was ruled out does not name the illness that is left.
        ruled_out = main.assertion == "negated" and "symptom" in mentions
        surrogate.condition = main.condition if main.condition_kind in _NAMED and not ruled_out else ""
    elif "symptom" in mentions:
        places = (*annotation.title.locations, *annotation.locations)
        surrogate.country = next((place.name for place in places if place.kind == "country"), "")
    return surrogate


def _entities(found: Any, text: str) -> list[tuple[int, int, str, str]]:
    """Spans with their kind and name. Those of no kind, such as dates, only keep their words from counting."""
    return [
        *(
            (
                one.start,
                one.end,
                "" if one.assertion == "negated" else "condition" if one.kind in _NAMED else "symptom",
                one.name,
            )
            for one in found.conditions
        ),
        *((one.start, one.end, "location", one.name) for one in found.locations),
        *((one.start, one.end, "victim", one.name or text[one.start : one.end].lower()) for one in found.organisms),
        *((one.start, one.end, "", "") for one in found.times),
    ]
