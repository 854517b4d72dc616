"""The settings of a filter's training, checked and with their defaults filled in."""

from dataclasses import dataclass

from tocsin_relevance.checks import require

METHODS = ("words", "sentences", "tree-kernel", "xlabel-precision", "xlabel-recall")
FEATURES = ("pos", "dep", "vec")
KERNELS = ("subset-tree", "subtree")
MAX_WEAK_LABELS = 4000
MAX_ROUNDS = 20


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """As in the contract's FilterOptions."""

    method: str = "words"
    embeddings: bool | None = None
    features: tuple[str, ...] = ("pos", "vec")
    kernel: str = "subset-tree"
    top_sentences: int = 2
    weak_labels: int = 1000
    min_characters: int = 12
    max_characters: int = 500
    rounds: int = 3

    def __post_init__(self) -> None:
        require(
            self,
            method=(self.method in METHODS, f"one of {', '.join(METHODS)}"),
            features=(set(self.features) <= set(FEATURES), f"among {', '.join(FEATURES)}"),
            kernel=(self.kernel in KERNELS, f"one of {', '.join(KERNELS)}"),
            top_sentences=(self.top_sentences > 0, "at least 1"),
            weak_labels=(20 <= self.weak_labels <= MAX_WEAK_LABELS, f"from 20 to {MAX_WEAK_LABELS:,}"),
            min_characters=(0 < self.min_characters <= self.max_characters, "from 1 to max_characters"),
            rounds=(0 <= self.rounds <= MAX_ROUNDS, f"from 0 to {MAX_ROUNDS}"),
        )
