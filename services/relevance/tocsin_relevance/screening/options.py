"""How a project is screened."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tocsin_relevance.checks import require

STAGES = ("title", "abstract", "full-text")


@dataclass(frozen=True, kw_only=True)
class Options:
    """As in the contract's ScreeningOptions."""

    stages: Sequence[str] = STAGES[1:]
    votes: int = 1
    recall: float = 0.95
    confidence: float = 0.95
    seed: int = 0

    def __post_init__(self) -> None:
        ordered = [stage for stage in STAGES if stage in self.stages]
        require(
            self,
            stages=(list(self.stages) == ordered, f"among {', '.join(STAGES)}, in that order"),
            votes=(1 <= self.votes <= 9, "from 1 to 9"),
            recall=(0 < self.recall <= 1, "above 0 and at most 1"),
            confidence=(0.5 <= self.confidence <= 0.999, "from 0.5 to 0.999"),
            seed=(self.seed >= 0, "0 or more"),
        )


def options_of(message: Any) -> Options:
    """The options that a ScreeningOptions message sets, and the defaults of the rest."""
    return Options(**{field.name: value for field, value in message.ListFields()})
