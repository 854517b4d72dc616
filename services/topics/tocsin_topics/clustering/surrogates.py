"""What clustering keeps of a document, and how practitioners' edits change it."""

from collections import Counter
from collections.abc import Collection, Mapping

import msgspec

from tocsin_common.errors import InvalidArgument

ENTITY_KINDS = ("condition", "symptom", "location", "victim")
"""A "condition" is a named disease or syndrome, and a "symptom" any other illness, such as a mystery fever."""


class Surrogate(msgspec.Struct, omit_defaults=True):
    """A document as counts of terms (section 5.2.1), with enough of it to show."""

    id: str = ""
    key: str = ""
    url: str = ""
    headline: str = ""
    day: int = 0
    """An ordinal, or 0 if it is unknown."""
    sentences: list[str] = []
    mentions: dict[str, dict[str, int]] = {}
    """How often it mentions each term, for each of `ENTITY_KINDS` and for "word", which is all other words."""
    entity_words: dict[str, int] = {}
    """The words that its entities are written in."""
    condition: str = ""
    """The named disease that it is mainly about, if any."""
    country: str = ""
    """The name of the country that it is mainly about, if any."""
    problem: str = ""
    """Why it could not be read."""


class Edits:
    """Terms to remove and to merge, matched in any case."""

    def __init__(self, removed: Collection[str] = (), merged: Mapping[str, str] = {}) -> None:
        steps = {term.casefold(): target for term, target in merged.items()} | {term.casefold(): "" for term in removed}
        self._targets = {term: _follow(term, steps) for term in steps}
        # A target that was typed in another case than the documents' must still meet its like.
        self._targets |= {target.casefold(): target for target in self._targets.values() if target}

    def rename(self, term: str) -> str:
        """What a term counts as: itself, another, or "" if it is removed."""
        return self._targets.get(term.casefold(), term)

    def recount(self, counts: dict[str, int]) -> dict[str, int]:
        if self._targets.keys().isdisjoint(map(str.casefold, counts)):
            return counts
        renamed: Counter[str] = Counter()
        for term, count in counts.items():
            renamed[self.rename(term)] += count
        renamed.pop("", None)
        return renamed

    def apply(self, document: Surrogate) -> Surrogate:
        if not self._targets:
            return document
        return msgspec.structs.replace(
            document,
            mentions={kind: self.recount(counts) for kind, counts in document.mentions.items()},
            entity_words=self.recount(document.entity_words),
            condition=self.rename(document.condition),
            country=self.rename(document.country),
        )


def _follow(term: str, steps: Mapping[str, str]) -> str:
    """Where a chain of merges ends."""
    passed = {term}
    target = steps[term]
    while (key := target.casefold()) in steps:
        if key in passed:
            raise InvalidArgument(f"The term {target!r} would be merged into itself.", field="merge_terms")
        passed.add(key)
        target = steps[key]
    return target
