"""How a router is trained, and which documents count as its background."""

from collections.abc import Iterable
from dataclasses import dataclass

from tocsin_common.errors import InvalidArgument
from tocsin_common.text import words
from tocsin_relevance.checks import require

KIND = "router"
METHODS = ("linear", "naive-bayes", "naive-bayes-single")
LINEAR_RECALL = 0.8


@dataclass(frozen=True, kw_only=True)
class Settings:
    """As in the contract's RouterOptions."""

    method: str = "linear"
    background: str = ""
    recall: float | None = None
    embeddings: bool = False

    def __post_init__(self) -> None:
        require(self, method=(self.method in METHODS, f"one of {', '.join(METHODS)}"))
        check_recall(self.recall)


def check_recall(recall: float | None) -> float | None:
    if recall is not None and not 0 < recall <= 1:
        raise InvalidArgument(f"recall must be above 0 and at most 1, not {recall!r}.", field="recall")
    return recall


class Exclusions:
    """Phrases of titles, and journals, that mark a document as belonging to no domain."""

    def __init__(self, terms: Iterable[str], journals: Iterable[str]) -> None:
        self._terms = {tuple(words(term)) for term in terms} - {()}
        self._lengths = set(map(len, self._terms))
        self._journals = {tuple(words(journal)) for journal in journals} - {()}

    def __call__(self, title: str, journal: str) -> bool:
        said = words(title)
        runs = (tuple(said[start : start + length]) for length in self._lengths for start in range(len(said)))
        return tuple(words(journal)) in self._journals or not self._terms.isdisjoint(runs)
