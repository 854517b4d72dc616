"""A router: its examples, a model of them, and the thresholds that give each domain the recall asked for."""

import math
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import InvalidArgument
from tocsin_relevance.measures import figures
from tocsin_relevance.reading import State
from tocsin_relevance.routing.bayes import NaiveBayes
from tocsin_relevance.routing.corpus import Corpus, Inputs
from tocsin_relevance.routing.linear import LinearModel
from tocsin_relevance.routing.settings import Settings

MIN_EXAMPLES = 3
MAX_EXAMPLES = 100_000
MAX_DOMAINS = 50


@dataclass(frozen=True)
class Router:
    settings: Settings
    corpus: Corpus
    model: NaiveBayes | LinearModel
    held_out: NDArray
    """Each example's log odds for each domain, in ten-fold cross-validation."""

    @classmethod
    def train(cls, settings: Settings, corpus: Corpus) -> Self:
        _check(settings, corpus)
        if settings.method == "linear":
            return cls(settings, corpus, *LinearModel.train(corpus))
        return cls(settings, corpus, *NaiveBayes.train(corpus, single=settings.method == "naive-bayes-single"))

    @property
    def domains(self) -> list[str]:
        """In the order of the columns, the background among them."""
        return self.corpus.domains

    def route(self, inputs: Inputs, recall: float | None = None) -> tuple[NDArray, NDArray[np.bool_]]:
        """Each document's log odds for each domain, and whether it goes there."""
        log_odds = self.model.log_odds(inputs)
        return log_odds, self.assign(log_odds, recall)

    def assign(self, log_odds: NDArray, recall: float | None = None) -> NDArray[np.bool_]:
        """A domain gets what is likeliest its own, and as much more as its recall needs. The rest is background."""
        if self.settings.method == "naive-bayes-single":
            assigned = log_odds > 0
        else:
            assigned = np.arange(len(self.domains)) == log_odds.argmax(axis=1)[:, None]
        if recall := recall or self.settings.recall:
            for domain, belongs in enumerate(self.corpus.truth.T):
                own = np.sort(self.held_out[belongs, domain])[::-1]
                # A new document ranks among n examples in one of n + 1 places, each as likely.
                assigned[:, domain] |= log_odds[:, domain] >= own[min(math.ceil(recall * (len(own) + 1)), len(own)) - 1]
        if self.settings.background:
            background = self.domains.index(self.settings.background)
            assigned[:, background] = ~np.delete(assigned, background, axis=1).any(axis=1)
        return assigned

    def confusion(self, recall: float | None = None) -> tuple[NDArray[np.intp], list[dict[str, float]]]:
        """How many held-out examples of each domain (rows) went to each (columns), and each domain's figures."""
        truth, assigned = self.corpus.truth, self.assign(self.held_out, recall)
        return truth.T.astype(np.intp) @ assigned, list(map(figures, truth.T, assigned.T))

    def scores(self) -> dict[str, float]:
        """Cross-validated figures over all domains together, without the background."""
        wanted = [domain != self.settings.background for domain in self.domains]
        return figures(self.corpus.truth[:, wanted], self.assign(self.held_out)[:, wanted])

    def state(self) -> State:
        values, arrays = self.corpus.state()
        model = {f"model_{name}": array for name, array in self.model._asdict().items()}
        return values | {"settings": asdict(self.settings)}, arrays | model | {"held_out": self.held_out}

    @classmethod
    def restore(cls, state: State) -> Self:
        settings, arrays = Settings(**state[0]["settings"]), state[1]
        kind = LinearModel if settings.method == "linear" else NaiveBayes
        model = kind(*(arrays[f"model_{name}"] for name in kind._fields))
        return cls(settings, Corpus.restore(state), model, arrays["held_out"])


def _check(settings: Settings, corpus: Corpus) -> None:
    domains = corpus.domains
    listed = ", ".join(repr(domain[:40]) for domain in domains[:12])
    if len(corpus.keys) > MAX_EXAMPLES:
        raise InvalidArgument(f"A router holds at most {MAX_EXAMPLES:,} examples.", reason="TOO_MANY_EXAMPLES")
    if not 2 <= len(domains) <= MAX_DOMAINS:
        raise InvalidArgument(
            f"A router needs 2 to {MAX_DOMAINS} labels, and there are {len(domains):,}: {listed or 'none'}.",
            reason="BAD_DOMAINS",
        )
    if settings.background not in ("", *domains):
        raise InvalidArgument(
            f"No example has the background's label {settings.background!r}. The labels are {listed}.",
            field="background",
        )
    if not corpus.inputs.counts.nnz:
        raise InvalidArgument("The examples hold no words to learn from.", reason="NO_WORDS")
    for domain, examples in zip(domains, corpus.truth.sum(axis=0).tolist(), strict=True):
        if examples < MIN_EXAMPLES:
            raise InvalidArgument(
                f"A domain needs at least {MIN_EXAMPLES} different examples, and {domain!r} would have {examples}. "
                f"The labels are {listed}.",
                reason="TOO_FEW_EXAMPLES",
            )
