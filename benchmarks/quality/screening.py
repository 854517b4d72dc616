"""Literature screening's stopping rule, and the routers."""

import statistics
from functools import partial

import numpy as np

from benchmarks.catalogue import benchmark
from benchmarks.data import DATA, rows, scaled, thinned
from benchmarks.figures import report
from benchmarks.installations import embedded
from benchmarks.parts.screening import known_pair
from tocsin_relevance.screening.features import Features
from tocsin_relevance.screening.options import Options
from tocsin_relevance.screening.simulation import simulate
from tocsin_relevance.screening.stopping import first_stop

SEEDS = scaled(10)


@benchmark
def stopping() -> None:
    """How often the rule reaches 95% recall at 95% confidence: on real reviews, and with a ranking that is chance."""
    for path in sorted(DATA.glob("screening/*.gz")):
        review = rows(f"screening/{(name := path.name.partition('.')[0])}")
        features = Features.of([(row["title"], row["text"]) for row in review])
        included = np.array([row["included"] for row in review], bool)
        play = partial(simulate, lambda built=features: built, included)
        outcomes = [play(known_pair(review, seed), Options(seed=seed)) for seed in range(SEEDS)]
        reached = statistics.mean(one.recall_at_stop >= 0.95 for one in outcomes)
        report(f"{name}: target reached in {SEEDS} runs", 100 * reached, "%", at_least=95)
        report("  read before stopping", 100 * statistics.mean(one.stop_after for one in outcomes) / len(review), "%")
        report("  work saved at 95% recall", 100 * statistics.mean(one.work_saved for one in outcomes), "%")
        report("  pairs in the wrong order", 100 * statistics.mean(one.loss for one in outcomes), "%")
    draw, runs = np.random.default_rng(0), scaled(1000)
    for relevant in (10, 41, 201):
        orders = (draw.permutation(np.arange(2000) < relevant) for _ in range(runs))
        found = [order[: first_stop(order, known=0, recall=0.95, confidence=0.95)].sum() for order in orders]
        reached = float(np.mean(np.array(found) >= 0.95 * relevant))
        report(f"Random order, {relevant} relevant: target reached in {runs:,} runs", 100 * reached, "%", at_least=95)


@benchmark
def routers() -> None:
    abstracts = thinned(rows("abstract-domains/abstracts"))
    examples = [({"title": row["title"], "text": row["text"]}, row["domain"]) for row in abstracts]
    methods = {
        "linear": {},
        "linear, no embeddings": {"embeddings": False},
        "naive-bayes": {"method": "naive-bayes"},
        "naive-bayes-single": {"method": "naive-bayes-single"},
    }
    with embedded() as client:
        for name, options in methods.items():
            for background in ("", "background"):
                chosen = [example for example in examples if background or example[1] != "background"]
                scores = client.train_router("r", chosen, background=background, **options).scores
                for measure in ("precision", "recall", "f1"):
                    report(
                        f"{name}, {'with' if background else 'no'} background: {measure}", 100 * scores[measure], "%"
                    )
