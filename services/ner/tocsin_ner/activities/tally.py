"""Counting activities in a temporary database, so that memory stays flat, and ranking them by chi-square."""

import hashlib
import heapq
import math
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tocsin_ner.activities.clauses import Activity

SUBJECT, AUTHOR = "subject", "author"
OTHERS = ""
"""The occupation of everybody who holds none of those asked for."""
MAX_EXAMPLES = 3

# What differs between the copies of an advertisement or a headline: links, handles, numbers, case and punctuation.
_NOT_WORDS = re.compile(r"\bhttps?://\S+|\bwww\.\S+|^rt\b|[@#]\w+|[\W\d_]")
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE used (source, occupation, word, document, PRIMARY KEY (source, occupation, word, document)) WITHOUT ROWID;
CREATE TABLE done (
    source, occupation, verb, preposition, argument, document, noun, id, sentence,
    PRIMARY KEY (source, occupation, verb, preposition, argument, document)
);
"""
_MARGINS = """
CREATE TABLE pairs AS SELECT source, occupation, verb, preposition, argument, noun, count(*) AS here,
    sum(count(*)) OVER (PARTITION BY source, occupation) AS all_here,
    sum(count(*)) OVER (PARTITION BY source, verb, preposition, argument) AS anywhere,
    sum(count(*)) OVER (PARTITION BY source) AS total
FROM done GROUP BY source, occupation, verb, preposition, argument;
CREATE TABLE word_scores AS
SELECT source, occupation, word, max(0, chi_square(here, all_here, anywhere, total)) AS score
FROM (
    SELECT source, occupation, word, count(*) AS here,
        sum(count(*)) OVER (PARTITION BY source, occupation) AS all_here,
        sum(count(*)) OVER (PARTITION BY source, word) AS anywhere,
        sum(count(*)) OVER (PARTITION BY source) AS total
    FROM used GROUP BY source, occupation, word
);
CREATE INDEX by_occupation ON pairs (source, occupation);
CREATE INDEX by_word ON word_scores (source, occupation, word);
"""
_FINDINGS = """
WITH words AS NOT MATERIALIZED (SELECT word, score FROM word_scores WHERE source = :source AND occupation = :occupation)
SELECT noun, verb, preposition, argument, here, anywhere - here, chi_square(here, all_here, anywhere, total) AS own,
    coalesce((SELECT score FROM words WHERE word = noun), 0),
    coalesce((SELECT score FROM words WHERE word = verb), 0) AS of_verb
FROM pairs WHERE source = :source AND occupation = :occupation AND own > 0
ORDER BY noun, own DESC, of_verb DESC, preposition, verb, argument
"""


class Example(NamedTuple):
    id: str
    sentence: str


class Finding(NamedTuple):
    """What one source says of one activity of one occupation."""

    source: str
    activity: Activity
    score: float
    chi_square: float
    documents: int
    other_documents: int


def chi_square(both: int, occupation: int, activity: int, total: int) -> float:
    """Pearson's statistic from one cell of a two-by-two table and its margins; negative if the two avoid each other."""
    spread = occupation * activity * (total - occupation) * (total - activity)
    excess = both * total - occupation * activity
    return total * excess * abs(excess) / spread if spread else 0.0


class Tally:
    """Take `is_new` and `add`, then `close_counts`, then `best` and `examples`."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # With no name, SQLite spills to a file that it deletes on closing.
        self._database.create_function("chi_square", 4, chi_square, deterministic=True)
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def is_new(self, sentence: str) -> bool:
        digest = hashlib.blake2b(_NOT_WORDS.sub("", sentence.lower()).encode(), digest_size=10).digest()
        return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount == 1

    def add(self, source: str, occupation: str, activity: Activity, document: int, example: Example) -> None:
        """Count an activity, once for each document."""
        row = source, occupation, *activity, document, activity.argument.rpartition(" ")[2], *example
        self._database.execute("INSERT OR IGNORE INTO done VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def add_words(self, source: str, occupation: str, words: Iterable[str], document: int) -> None:
        """Count the words of a sentence about an occupation, or by somebody in it, once for each document."""
        rows = [(source, occupation, word, document) for word in words]
        self._database.executemany("INSERT OR IGNORE INTO used VALUES (?, ?, ?, ?)", rows)

    def close_counts(self) -> None:
        self._database.executescript(_MARGINS)

    def best(
        self, source: str, occupation: str, limit: int, *, pooled: bool, wanted: Callable[[Activity], bool]
    ) -> list[Finding]:
        """The activities that an occupation does more often than others do, best first."""
        found = (each for each in self._scored(source, occupation, pooled) if wanted(each[-1].activity))
        return [finding for *_, finding in heapq.nlargest(limit, found, key=lambda each: each[:-1])]

    def examples(self, occupation: str, finding: Finding) -> list[Example]:
        query = """SELECT id, sentence FROM done
            WHERE (source, occupation, verb, preposition, argument) = (?, ?, ?, ?, ?) ORDER BY document LIMIT ?"""
        rows = self._database.execute(query, (finding.source, occupation, *finding.activity, MAX_EXAMPLES))
        return list(map(Example._make, rows))

    def _scored(self, source: str, occupation: str, pooled: bool) -> Iterator[tuple[float, float, Finding]]:
        """Each finding after its score and, to break ties, the evidence of its noun."""
        found = self._database.execute(_FINDINGS, {"source": source, "occupation": occupation})
        for _, rows in groupby(found, key=itemgetter(0)):
            for repeat, (_, *activity, here, elsewhere, own, of_noun, _) in enumerate(rows, 1):
                share = of_noun / repeat  # Or the verbs of one telling noun would fill the list.
                score = math.sqrt(own * share) if pooled else own
                yield score, share, Finding(source, Activity(*activity), score, own, here, elsewhere)
