"""The signals service in this process, fed with invented documents whose annotations are written out."""

from datetime import date, timedelta

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.annotation_pb2 import Annotation, Event, LocationEntity, Span
from tocsin.v1.common_pb2 import Document, Source
from tocsin_common.rpc.call import Call
from tocsin_signals.engine import Engine
from tocsin_signals.servicer import SignalServicer
from tocsin_signals.store import DocumentStore

START = date(2024, 1, 1)
CONCERNS = {"ebola": "high", "cholera": "high", "avian influenza": "high", "anthrax": "rare"}
COUNTRIES = {"KE": "Kenya", "UG": "Uganda", "US": "United States", "": ""}


def day(number):
    return (START + timedelta(number)).isoformat()


def report(
    number, condition="cholera", country="KE", *, text="", id="", source="wire", kind="news", score=0.97, **event
):
    """A document of day `number` that reports one event. Without a text it gets one that resembles no other id's."""
    text = text or f"{condition} " + " ".join(f"{word}{id}x{number}x".replace("-", "x") for word in "abcdef")
    place = event.pop("place", event.get("region") or COUNTRIES.get(country, country))
    organisms = [{"host": "human", "name": "people"}] if event.pop("people", False) else []
    found = Event(
        condition=condition,
        condition_id=condition.replace(" ", "-"),
        concern=CONCERNS.get(condition, "common"),
        country=country,
        country_name=COUNTRIES.get(country, country),
        place=place,
        evidence=[Span(start=0, end=len(text))],
        **{"assertion": "affirmed", "host": "human", "condition_kind": "disease"} | event,
    )
    return pb.StoredDocument(
        document=_document(number, text, id, source, kind),
        annotation=Annotation(
            language="en", events=[found], organisms=organisms, locations=[LocationEntity(name=place)] if place else []
        ),
        relevance={"relevant": score >= 0.3, "score": score, "threshold": 0.3, "model": "news@0"},
    )


def reports(number, count, condition="influenza", country="KE", *, tag="", **options):
    """Several different stories of one day."""
    return [report(number, condition, country, id=f"{tag}{number}-{each}", **options) for each in range(count)]


def noise(number, count=1, *, source="wire", kind="news"):
    """Documents that name no condition."""
    return [
        pb.StoredDocument(
            document=_document(number, "Shares rose.", f"noise-{number}-{each}", source, kind),
            annotation={"language": "en"},
        )
        for each in range(count)
    ]


def history(first, last, count=1, **options):
    return [each for number in range(first, last) for each in noise(number, count, **options)]


def _document(number, text, id, source, kind):
    origin = Source(name=source, kind=f"SOURCE_KIND_{kind.upper()}")
    return Document(id=id, text=text, published=day(number), source=origin)


class Archive:
    """One replica of the service over an index and records."""

    def __init__(self, index, records, leases, ner=None):
        self.index = index
        self.documents = DocumentStore(index)
        self.engine = Engine(index, records, leases, swept=True)
        self.servicer = SignalServicer(index, self.documents, self.engine, records, ner)

    def call(self, method, user="tester", **fields):
        return getattr(self.servicer, method)(getattr(pb, f"{method}Request")(**fields), Call(user=user))

    def store(self, *documents, **options):
        """The results of storing documents, given one by one or in lists."""
        flat = [each for item in documents for each in (item if isinstance(item, list) else [item])]
        return self.call("StoreDocuments", documents=flat, **options).results

    def signals(self):
        """The live signals, in order of title and day."""
        rows = self.index.read_signals(self.index.list_series())
        return sorted((row.message for row in rows if row.live), key=lambda signal: (signal.title, signal.first_day))

    def signal(self):
        """The only signal, in full."""
        (only,) = self.signals()
        return self.call("GetSignal", id=only.id)

    def alerts(self):
        """The rules that fired on each day, by its number."""
        return {
            (date.fromisoformat(alert.day) - START).days: list(alert.detectors)
            for signal in self.signals()
            for alert in signal.alerts
        }

    def contents(self):
        """All that must depend on the stored documents alone: the signals in full, less ids, times and triage."""
        found = []
        for listed in self.signals():
            signal = self.call("GetSignal", id=listed.id)
            for field in ("id", "etag", "create_time", "update_time", "history"):
                signal.ClearField(field)
            for alert in signal.alerts:
                alert.ClearField("raise_time")
            stories = self.call("ListStories", signal_id=listed.id, page_size=200).stories
            found.append((signal, [[story.first.key, *(copy.key for copy in story.copies)] for story in stories]))
        return found
