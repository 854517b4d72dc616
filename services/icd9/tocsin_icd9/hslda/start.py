"""Where a chain starts: at topics that already follow the labels.

From random topics, Gibbs sampling settles on the themes of the commonest words, and hardly ever moves on to give a
label a topic of its own. The start changes which mode is found, and not the posterior.
"""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tocsin_common.plda import Plda
from tocsin_icd9.sparse import indicator

_BACKGROUND_SHARE = 0.1
_SWEEPS = 20


def labelled_topics(
    documents: Sequence[NDArray[np.int32]],
    labels: Sequence[Collection[str]],
    *,
    words: int,
    topics: int,
    rng: Generator,
) -> NDArray[np.int32]:
    """Each token's topic by partially labelled LDA, in which a document draws only on the topics of its labels."""
    room = topics - max(1, round(_BACKGROUND_SHARE * topics))
    owners = _owners(labels, room, rng)
    each = room // max(1, count := len(set(owners.values())))
    counts = indicator([document.tolist() for document in documents], words)
    counts.sum_duplicates()
    model, shares = Plda.fit(
        counts,
        [{owners[label] for label in own} for own in labels],
        topics_per_label=each,
        background_topics=topics - each * count,
        sweeps=_SWEEPS,
        seed=int(rng.integers(2**32)),
    )
    drawn = []
    for document, own in zip(documents, shares, strict=True):
        allowed = np.flatnonzero(own)
        masses = (model.word_topics[document[:, None], allowed] * own[allowed]).cumsum(axis=1)
        drawn.append(allowed[(masses[:, :-1] < rng.random((len(document), 1)) * masses[:, -1:]).sum(axis=1)])
    return np.concatenate(drawn).astype(np.int32)


def _owners(labels: Sequence[Collection[str]], room: int, rng: Generator) -> dict[str, str]:
    """For each label, the one whose topics it uses.

    If there is no room for all, the rarest join others at random, so that no two chains confuse the same labels. The
    commonest third keep their topics to themselves.
    """
    uses = Counter(label for own in labels for label in own)
    ranked = sorted(uses, key=lambda label: (-uses[label], label))
    return {label: label if rank < room else ranked[rng.integers(room // 3, room)] for rank, label in enumerate(ranked)}
