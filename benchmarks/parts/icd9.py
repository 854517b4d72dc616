"""HSLDA's speed beside tomotopy's sLDA, and at the scale of its paper."""

import sys

import numpy as np

from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import scaled
from benchmarks.figures import report
from benchmarks.measuring import cpu_seconds, run_process
from tocsin_icd9.hslda.model import Hslda, HsldaSettings, start_chain, used_part
from tocsin_icd9.hslda.refit import refitted
from tocsin_icd9.tree import LabelTree, Node, icd9_tree

WORDS, VOCABULARY, TOPICS = 540, 10_000, 50


def synthetic_notes(count: int, rng: np.random.Generator) -> list[np.ndarray]:
    topics = rng.dirichlet([0.02] * VOCABULARY, TOPICS)
    mixtures = rng.dirichlet([0.1] * TOPICS, count)
    return [rng.choice(VOCABULARY, WORDS, p=mixture @ topics).astype(np.int32) for mixture in mixtures]


@benchmark
def hslda_sampler() -> None:
    import tomotopy

    rng, count = np.random.default_rng(0), scaled(500, 50)
    notes, applied = synthetic_notes(count, rng), rng.random((count, 50)) < 0.15
    peer = tomotopy.SLDAModel(k=TOPICS, vars="b" * 50, seed=1)
    for words, flags in zip(notes, applied, strict=True):
        peer.add_doc(list(map(str, words)), y=flags.astype(float).tolist())
    peer.train(0, workers=1)
    theirs = count * WORDS * 5 / cpu_seconds(lambda: peer.train(5, workers=1))
    tree = LabelTree([Node(str(label)) for label in range(50)])
    labels = [list(map(str, np.flatnonzero(flags))) for flags in applied]
    chain = start_chain(notes, labels, tree, vocabulary_size=VOCABULARY, settings=HsldaSettings(topics=TOPICS))
    chain.sweep()
    ours = count * WORDS * 20 / cpu_seconds(lambda: [chain.sweep() for _ in range(20)])
    report("HSLDA with 50 topics and 50 labels", ours / 1e6, "million tokens a CPU second")
    report("the same, against tomotopy's sLDA", ours / theirs, "times", at_least=5)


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
    notes = synthetic_notes(5000, rng)
    chain = Hslda.fit(notes, labels, used, vocabulary_size=VOCABULARY, settings=settings)
    refitted(chain, notes, labels, lambda done: None)


@long_benchmark
def hslda_paper_scale() -> None:
    usage = run_process(sys.executable, "-c", f"from {__name__} import fit_at_scale; fit_at_scale({scaled(500)})")
    report("HSLDA at the paper's scale, 500 sweeps", usage.cpu_seconds / 60, "CPU minutes", at_most=20)
    report("its peak memory", usage.megabytes, "MB", at_most=2000)
