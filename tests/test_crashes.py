"""Services killed at random moments, on both back ends: nothing acknowledged is lost or doubled."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from tests.support.samples import ILL, ILLNESS_EXAMPLES
from tests.support.search_server import on_back_end
from tests.support.waiting import eventually
from tocsin import Client, TocsinError
from tocsin.stack import run_stack

COUNTRIES = ("Zambia", "Peru", "Nepal")


@pytest.fixture(params=["sqlite", "search_server"])
def stack(request, tmp_path):
    quiet = {"TOCSIN_LOG_LEVEL": "error", "TOCSIN_EMERGING_SECONDS": "0"}
    with on_back_end(request) as variables, run_stack(tmp_path, environment=variables | quiet) as running:
        yield running


def batch(number):
    texts = [f"Cholera has infected {10 * number + n + 2} people in {COUNTRIES[n % 3]}." for n in range(9)]
    return [{"text": text, "published": f"2024-03-{number % 9 + 1:02}"} for text in texts]


def attempt(action):
    """What the action returns, or None if a crash broke it off."""
    try:
        return action()
    except TocsinError as error:
        assert error.code in ("UNAVAILABLE", "ABORTED", "CANCELLED"), error
        return None


def contents(client):
    return sorted((s.title, s.documents, s.stories, s.cases, list(s.alert_days)) for s in client.signals())


@pytest.mark.timeout(600)
def test_kills_during_ingest_triage_and_training(stack, tmp_path):
    draw, stop = random.Random(1), threading.Event()
    acknowledged, notes, versions = [0], [], []

    def ingest():
        while not stop.wait(0.1):
            eventually(lambda: attempt(lambda: client.ingest(batch(len(acknowledged)))), 240)
            acknowledged.append(len(acknowledged))

    def triage():
        for note in map("Note {}".format, range(900)):  # a history takes 1,000
            if stop.wait(0.1):
                return
            if attempt(lambda note=note: client.triage(signal.id, note=note)):
                notes.append(note)

    def train():
        while not stop.wait(1):
            if model := attempt(lambda: client.train_filter("sturdy", ILLNESS_EXAMPLES, embeddings=False)):
                versions.append(model.version)

    with Client(stack.gateway) as client, ThreadPoolExecutor() as pool:
        client.ingest(batch(0))
        signal = next(client.signals())
        workers = [pool.submit(work) for work in (ingest, triage, train)]
        try:
            names = list(stack.supervisor.process_ids())
            for victims in [*([name] for name in draw.sample(names, len(names))), names]:
                stop.wait(draw.uniform(0.2, 1))
                before = stack.supervisor.process_ids()
                for name in victims:
                    with suppress(psutil.NoSuchProcess):
                        psutil.Process(before[name]).kill()
                eventually(
                    lambda before=before, victims=victims: all(
                        stack.supervisor.process_ids()[name] != before[name] for name in victims
                    )
                )
                eventually(
                    lambda: (health := attempt(client.health)) and all(one.serving for one in health.services), 120
                )
            eventually(lambda: versions or workers[2].done(), 240)
        finally:
            stop.set()
        for worker in workers:
            worker.result()

        assert client.status().documents == 9 * len(acknowledged)
        kept = [entry.note for entry in client.signal(signal.id).history if entry.note]
        assert notes and set(notes) <= set(kept) and len(kept) == len(set(kept))
        assert client.model("sturdy").version >= max(versions)
        assert next(client.classify(ILL, model="sturdy")).relevant
        with Client(data=tmp_path / "undisturbed") as reference:
            reference.ingest([document for number in acknowledged for document in batch(number)])
            assert contents(client) == contents(reference)
