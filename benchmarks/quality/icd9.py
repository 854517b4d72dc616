"""The coders on phrases, clinical cases and Reuters, and HSLDA beside its paper's two other models."""

from itertools import product

import numpy as np

from benchmarks.catalogue import benchmark
from benchmarks.data import Row, held_out, rows, thinned
from benchmarks.figures import report
from benchmarks.installations import embedded
from tocsin_icd9.coding import Coder, Trial, judge
from tocsin_icd9.hslda.coder import TopicCoder
from tocsin_icd9.hslda.model import HsldaSettings
from tocsin_icd9.stack.training import train_stack
from tocsin_icd9.tree import LabelTree, Node, icd9_tree

Case = tuple[str, list[str]]
TOPICS = 50


def split(labelled: list[Row], field: str) -> list[list[Case]]:
    parts = held_out(row for row in thinned(labelled) if row[field])
    return [[(f"{row.get('title', '')}\n\n{row['text']}", row[field]) for row in part] for part in parts]


def clinical_cases() -> list[list[Case]]:
    return split(rows("codiesp/train", "codiesp/dev"), "icd9")


def trials(coder: Coder, test: list[Case]) -> list[Trial]:
    found = []
    for text, labels in test:
        scores = coder.code(text).scores * coder.tree.is_leaf
        codes = np.flatnonzero(scores)
        found.append(Trial(scores[codes], np.isin(codes, [coder.tree.index[one] for one in labels]), len(labels)))
    return found


@benchmark
def icd9_phrases() -> None:
    labelled = thinned(rows("icd9-phrases/dev"))
    with embedded() as client:
        codings = client.code((row["text"] for row in labelled), top=1)
        right = [
            any(one.label.startswith(row["icd9"]) for one in c.labels) for row, c in zip(labelled, codings, strict=True)
        ]
    report("Phrases: first code right", float(np.mean(right)), "", at_least=0.53)
    for source in sorted({row["source"] for row in labelled}):
        report(f"  {source}", float(np.mean(right, where=[row["source"] == source for row in labelled])), "")


@benchmark
def icd9_notes() -> None:
    train, test = clinical_cases()
    coder, _ = train_stack(*zip(*train, strict=True), icd9_tree(), min_notes=5, seed=0)
    tried = trials(coder, test)
    scores, right = (np.concatenate([trial[part] for trial in tried]) for part in (0, 1))
    assigned, positives = scores >= coder.threshold, sum(trial.positives for trial in tried)
    report("Stack: micro F1", 2 * right[assigned].sum() / (assigned.sum() + positives), "", at_least=0.5)
    report("Stack: MAP", judge(tried)[1]["map"], "", at_least=0.52)
    for low in (0.1, 0.3, 0.5, 0.7, 0.9):
        report(
            f"  right, of scores from {low} to {min(low + 0.2, 1):.1f}", right[abs(scores - low - 0.1) < 0.1].mean(), ""
        )


@benchmark
def hslda_reuters() -> None:
    """Ranking the leaves of a tree that is not ICD-9-CM."""
    train, test = split(rows("reuters-tree/train"), "labels")
    nodes = LabelTree.checked(Node(row["id"], row["parent"] or "") for row in rows("reuters-tree/tree"))
    coder, _ = TopicCoder.train(*zip(*train, strict=True), nodes, settings=HsldaSettings(), chains=4, min_notes=5)
    report("HSLDA on Reuters: MAP", judge(trials(coder, test))[1]["map"], "", at_least=0.8)


@benchmark
def hslda_paper() -> None:
    train, test = clinical_cases()
    models = list(product(("hslda", "slda", "lda"), (False, True)))
    runs = [(*model, -1.6) for model in models] + [(*model, mu) for model in models[::2] for mu in (-1, -2.2, -2.8)]
    print("method, absent codes, mu, MAP, then false and true positive rates at thresholds -1, 0 and 1")
    for method, negatives, mu in runs:
        settings = HsldaSettings(method=method, topics=TOPICS, negatives=negatives, mu=mu, sigma=5, sweeps=80)
        coder, _ = TopicCoder.train(*zip(*train, strict=True), icd9_tree(), settings=settings, chains=1, min_notes=5)
        roc = coder.roc(test, (-1, 0, 1))
        points = " ".join(f"({false:.3f}, {true:.3f})" for true, false in zip(*roc[:2], strict=True))
        absent = "negative" if negatives else "unobserved"
        print(f"{method:6}{absent:11}{mu:5} {judge(trials(coder, test))[1]['map']:.3f}  {points}", flush=True)
