"""The conditions that Tocsin knows, whatever the language."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

from tocsin_ner.tables import DATA, rows_of

KINDS = ("disease", "syndrome", "symptom", "unexplained", "group")
CONCERNS = ("high", "rare", "common")
HOSTS = ("human", "animal", "plant")


class Condition(Struct, frozen=True):
    id: str
    name: str
    kind: str
    parent: str
    icd9: str
    concern: str
    hosts: tuple[str, ...]
    """The usual host comes first."""


class Vocabulary:
    def __init__(self, conditions: Iterable[Condition]) -> None:
        self._conditions = {condition.id: condition for condition in conditions}
        self._ancestors = {name: self._climb(name) for name in self._conditions}

    @staticmethod
    @cache
    def shipped() -> "Vocabulary":
        _, *rows = rows_of(DATA / "conditions.tsv")
        return Vocabulary(
            Condition(condition_id, name, kind, parent, icd9, concern, tuple(hosts.split(",")))
            for condition_id, name, kind, parent, icd9, concern, hosts in rows
        )

    def __getitem__(self, condition_id: str) -> Condition:
        return self._conditions[condition_id]

    def __contains__(self, condition_id: str) -> bool:
        return condition_id in self._conditions

    def __iter__(self) -> Iterator[Condition]:
        return iter(self._conditions.values())

    def ancestors(self, condition_id: str) -> tuple[str, ...]:
        """The ids of the broader conditions, the parent first."""
        return self._ancestors[condition_id]

    def descendants(self, condition_id: str) -> list[str]:
        return [name for name, ancestors in self._ancestors.items() if condition_id in ancestors]

    def _climb(self, condition_id: str) -> tuple[str, ...]:
        line = [condition_id]
        while (parent := self._conditions[line[-1]].parent) in self._conditions and parent not in line:
            line.append(parent)
        return tuple(line[1:])
