"""How a task's items are chosen and settled."""

from dataclasses import dataclass

from tocsin_relevance.checks import require

STRATEGIES = ("uncertain", "random", "confident", "likely")
RESOLUTIONS = ("none", "plda-inference", "plda-topics", "global-lda")


@dataclass(frozen=True, kw_only=True)
class Options:
    """As in the contract's LabellingOptions."""

    strategy: str = "uncertain"
    resolution: str = "none"
    min_confidence: float = 0.9
    votes: int = 1
    min_trust: float = 0.7
    seed: int = 0

    def __post_init__(self) -> None:
        require(
            self,
            strategy=(self.strategy in STRATEGIES, f"one of {', '.join(STRATEGIES)}"),
            resolution=(self.resolution in RESOLUTIONS, f"one of {', '.join(RESOLUTIONS)}"),
            min_confidence=(0.5 < self.min_confidence <= 1, "above 0.5 and at most 1"),
            votes=(1 <= self.votes <= 9, "from 1 to 9"),
            min_trust=(0 <= self.min_trust <= 1, "from 0 to 1"),
            seed=(self.seed >= 0, "0 or more"),
        )
