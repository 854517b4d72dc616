import threading

from tests.support.waiting import eventually
from tocsin.v1.terms_pb2 import Term
from tocsin_ner.terms import current
from tocsin_ner.terms.store import TermStore


def test_a_replica_serves_its_old_terms_while_it_indexes_a_gazetteer(runtime, monkeypatch):
    store = TermStore(runtime)
    editions = current.Editions(store)
    before = editions.annotator()
    indexed, locator = threading.Event(), current.Edition._locator
    monkeypatch.setattr(current.Edition, "_locator", lambda *arguments: indexed.wait(30) and locator(*arguments))
    monkeypatch.setattr(current, "_PATIENCE_SECONDS", 0.01)
    store.add(Term(id="condition:zorb-pox", name="Zorb pox", condition={}))
    store.announce()
    assert "zorb-pox" in editions.latest(recheck=True).annotator.vocabulary
    assert editions.annotator() is before
    indexed.set()
    eventually(lambda: "zorb-pox" in editions.annotator().vocabulary)
