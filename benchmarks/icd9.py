"""Coding speed, and HSLDA's speed beside tomotopy's sLDA.

Name other parts to run them instead: "scale" is a run at the paper's scale, "phrases", "quality" and "reuters"
score the coders, and "paper" compares HSLDA with the paper's two other models and traces their ROC curves.
"""

import gzip
import json
import sys
import zlib
from functools import partial
from itertools import product

import httpx
import numpy as np
import tomotopy

from benchmarks import harness
from tocsin import Client
from tocsin_icd9.coding import Coder, Trial, judge
from tocsin_icd9.hslda.coder import TopicCoder
from tocsin_icd9.hslda.model import Hslda, HsldaSettings, start_chain, used_part
from tocsin_icd9.stack.training import train_stack
from tocsin_icd9.tree import LabelTree, Node, icd9_tree

Case = tuple[str, list[str]]
WORDS, VOCABULARY, TOPICS = 540, 10_000, 50


def rows(name: str) -> list[dict]:
    with gzip.open(harness.DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def split(labelled: list[dict], field: str) -> tuple[list[Case], list[Case]]:
    """Three quarters to train on, and a fixed quarter to test on."""
    parts: tuple[list[Case], list[Case]] = ([], [])
    for row in labelled:
        if row[field]:
            parts[zlib.crc32(row["id"].encode()) % 4 == 0].append(
                (f"{row.get('title', '')}\n\n{row['text']}", row[field])
            )
    return parts


def clinical_cases() -> tuple[list[Case], list[Case]]:
    return split(rows("codiesp/train") + rows("codiesp/dev"), "icd9")


def synthetic_notes(count: int, rng: np.random.Generator) -> list[np.ndarray]:
    topics = rng.dirichlet([0.02] * VOCABULARY, TOPICS)
    mixtures = rng.dirichlet([0.1] * TOPICS, count)
    return [rng.choice(VOCABULARY, WORDS, p=mixture @ topics).astype(np.int32) for mixture in mixtures]


def sampler() -> None:
    rng, count = np.random.default_rng(0), 500
    notes, applied = synthetic_notes(count, rng), rng.random((count, 50)) < 0.15
    peer = tomotopy.SLDAModel(k=TOPICS, vars="b" * 50, seed=1)
    for words, flags in zip(notes, applied, strict=True):
        peer.add_doc(list(map(str, words)), y=flags.astype(float).tolist())
    peer.train(0, workers=1)
    theirs = count * WORDS * 5 / harness.cpu_seconds(lambda: peer.train(5, workers=1))
    tree = LabelTree([Node(str(label)) for label in range(50)])
    labels = [list(map(str, np.flatnonzero(flags))) for flags in applied]
    chain = start_chain(notes, labels, tree, vocabulary_size=VOCABULARY, settings=HsldaSettings(topics=TOPICS))
    chain.sweep()
    ours = count * WORDS * 20 / harness.cpu_seconds(lambda: [chain.sweep() for _ in range(20)])
    harness.report("tomotopy sLDA, 50 topics and 50 labels", theirs / 1e6, "M tokens/CPU s")
    harness.report("HSLDA, the same", ours / 1e6, "M tokens/CPU s")
    harness.report("HSLDA against tomotopy", ours / theirs, "times", at_least=5)


def fit_at_scale(sweeps: int) -> None:
    """5,000 notes with some 8 codes each, drawn from codes that make a tree of 7,298 nodes."""
    rng, tree = np.random.default_rng(0), icd9_tree()
    codes, nodes = [], set()
    for code in rng.permutation(np.flatnonzero(tree.is_leaf)).tolist():
        if len(wider := tree.closure([code]) - nodes) + len(nodes) <= 7298:
            codes.append(tree.ids[code])
            nodes |= wider
    chances = 1 / np.arange(10, len(codes) + 10)
    drawn = rng.choice(codes, (5000, 7), p=chances / chances.sum()).tolist()
    labels = [{*own, *codes[number::5000]} for number, own in enumerate(drawn)]
    used, settings = used_part(tree, labels, flat=False), HsldaSettings(topics=TOPICS, sweeps=sweeps)
    Hslda.fit(synthetic_notes(5000, rng), labels, used, vocabulary_size=VOCABULARY, settings=settings)


def scale() -> None:
    usage = harness.run_process(sys.executable, "-c", "from benchmarks.icd9 import *; fit_at_scale(500)")
    harness.report("HSLDA at the paper's scale, 500 sweeps", usage.cpu_seconds / 60, "CPU minutes", at_most=20)
    harness.report("  peak memory", usage.peak_megabytes, "MB", at_most=2000)


def coding() -> None:
    train, test = clinical_cases()
    note = " ".join("\n".join(text for text, _ in test).split(" ")[:500])
    with harness.stack() as stack, Client(stack.gateway) as client, httpx.Client(trust_env=False) as http:
        client.train_coder("stack", train[:200])
        client.train_coder("hslda", train, method="hslda", sweeps=20)
        for model in ("matching", "stack", "hslda"):
            median, _ = harness.milliseconds(lambda model=model: list(client.code(note, model=model)), 50)
            harness.report(f"A 500-word note by gRPC: {model}", median, "ms", at_most=50)
        post = partial(
            http.post, f"{stack.console}/tocsin.v1.Icd9Service/SuggestCodes", json={"documents": [{"text": note}]}
        )
        harness.report("A 500-word note by HTTP", harness.milliseconds(lambda: post().raise_for_status(), 50)[0], "ms")
    harness.report("`tocsin code`, one note, whole process", harness.run_command("code", "--text", note).seconds, "s")
    usage = harness.run_command("code", harness.DATA / "codiesp/train.jsonl.gz", "--json")
    harness.report("`tocsin code`, 500 notes, whole process", usage.seconds, "s")


def trials(coder: Coder, test: list[Case]) -> list[Trial]:
    found = []
    for text, labels in test:
        scores = coder.code(text).scores * coder.tree.is_leaf
        codes = np.flatnonzero(scores)
        found.append(Trial(scores[codes], np.isin(codes, [coder.tree.index[one] for one in labels]), len(labels)))
    return found


def phrases() -> None:
    labelled = rows("icd9-phrases/dev")
    with harness.scratch() as folder, Client(data=folder) as client:
        codings = client.code((row["text"] for row in labelled), top=1)
        right = [
            any(one.label.startswith(row["icd9"]) for one in c.labels) for row, c in zip(labelled, codings, strict=True)
        ]
    harness.report("Phrases: first code right", float(np.mean(right)), "", at_least=0.53)
    for source in sorted({row["source"] for row in labelled}):
        harness.report(f"  {source}", float(np.mean(right, where=[row["source"] == source for row in labelled])), "")


def quality() -> None:
    train, test = clinical_cases()
    coder, _ = train_stack(*zip(*train, strict=True), icd9_tree(), min_notes=5, seed=0)
    tried = trials(coder, test)
    scores, right = (np.concatenate([trial[part] for trial in tried]) for part in (0, 1))
    assigned, positives = scores >= coder.threshold, sum(trial.positives for trial in tried)
    harness.report("Stack: micro F1", 2 * right[assigned].sum() / (assigned.sum() + positives), "", at_least=0.5)
    harness.report("Stack: MAP", judge(tried)[1]["map"], "", at_least=0.52)
    for low in (0.1, 0.3, 0.5, 0.7, 0.9):
        harness.report(
            f"  right, of scores from {low} to {min(low + 0.2, 1):.1f}", right[abs(scores - low - 0.1) < 0.1].mean(), ""
        )


def reuters() -> None:
    """Ranking the leaves of a tree that is not ICD-9-CM."""
    train, test = split(rows("reuters-tree/train"), "labels")
    nodes = LabelTree.checked(Node(row["id"], row["parent"] or "") for row in rows("reuters-tree/tree"))
    coder, _ = TopicCoder.train(*zip(*train, strict=True), nodes, settings=HsldaSettings(), chains=2, min_notes=5)
    harness.report("HSLDA on Reuters: MAP", judge(trials(coder, test))[1]["map"], "", at_least=0.8)


def paper() -> None:
    train, test = clinical_cases()
    models = list(product(("hslda", "slda", "lda"), (False, True)))
    runs = [(*model, -1.6) for model in models] + [(*model, mu) for model in models[::2] for mu in (-1, -2.2, -2.8)]
    print("method, absent codes, mu, MAP, then false and true positive rates at thresholds -1, 0 and 1")
    for method, negatives, mu in runs:
        settings = HsldaSettings(method=method, topics=TOPICS, negatives=negatives, mu=mu, sweeps=80)
        coder, _ = TopicCoder.train(*zip(*train, strict=True), icd9_tree(), settings=settings, chains=1, min_notes=5)
        roc = coder.roc(test, (-1, 0, 1))
        points = " ".join(f"({false:.3f}, {true:.3f})" for true, false in zip(*roc[:2], strict=True))
        absent = "negative" if negatives else "unobserved"
        print(f"{method:6}{absent:11}{mu:5} {judge(trials(coder, test))[1]['map']:.3f}  {points}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sampler, coding, scale, phrases, quality, reuters, paper)}
    for name in sys.argv[1:] or ("sampler", "coding"):
        parts[name]()
    harness.finish()
