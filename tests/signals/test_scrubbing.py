"""A deletion leaves no word of its documents in the embedded index's files."""

import random
from contextlib import closing
from pathlib import Path
from string import ascii_lowercase

import pytest

from tests.support.archive import noise, report
from tests.support.files import database_bytes
from tests.support.replica import Replica
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_signals.index import sqlite
from tocsin_signals.index.interface import Mark
from tocsin_signals.reports import to_row


@pytest.mark.parametrize("scrubs_a_rewrite", [500, 2])
def test_deleted_words_leave_the_disk_and_the_others_are_still_found(runtime, client, monkeypatch, scrubs_a_rewrite):
    monkeypatch.setattr(sqlite, "_SCRUBS_A_REWRITE", scrubs_a_rewrite)
    archive, chance, kept, gone = Replica(runtime, NerServiceStub(client.channel)), random.Random(0), set(), set()
    for _ in range(4):
        # The words table leaves out the start that a word shares with the one before, and may cut an English ending.
        words = ["".join(chance.choices(ascii_lowercase, k=16)) + "q" for _ in range(40)]
        texts = {word: f"Cholera in {word}." + " Rain fell." * chance.choice((1, 1000)) for word in words}
        archive.store([report(chance.randrange(90), id=word, text=text) for word, text in texts.items()])
        gone |= set(chance.sample(sorted(kept | set(words)), 15))
        kept = (kept | set(words)) - gone
        archive.delete(ids=gone)

        files = database_bytes(Path(runtime.settings.data))
        assert {word for word in kept | gone if word[4:].encode() in files} == kept
        word = min(kept)
        assert [hit.id for hit in archive.find_documents(word).hits] == [word]
        assert archive.find_signals('"cholera"').total == len(archive.signals()) > 0


def test_the_index_outlasts_any_number_of_deletions(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_PRAGMAS", ("synchronous = OFF",))
    with closing(sqlite.SqliteIndex(tmp_path / "index.sqlite")) as index:
        for number in range(1300):  # merging alone wrecks the words table of SQLite 3.40 sooner
            for key in (f"a{number}", f"b{number}"):
                (message,) = noise(0)
                message.key = key
                index.create_documents([to_row(message)], Mark({}))
            index.scrub()
        with index.reading() as db:
            assert db.execute("SELECT count(*) FROM documents_words").fetchone() == (2600,)
