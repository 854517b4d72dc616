"""The inner loop of EM."""

import numpy as np
from numpy.typing import NDArray

from tocsin_common.jit import compiled


@compiled
def pair_products(documents: tuple, clusters: tuple, width: int, shortlist: NDArray, pairs: NDArray) -> NDArray:
    """The product of each document's row with the rows of its shortlist. `pairs` visits them cluster by cluster."""
    starts, columns, values = documents
    cluster_starts, cluster_columns, cluster_values = clusters
    products = np.zeros(shortlist.shape)
    spread = np.zeros(width)
    held = -1
    for pair in pairs:
        row, place = divmod(pair, shortlist.shape[1])
        cluster = shortlist[row, place]
        if cluster != held:
            if held >= 0:
                for entry in range(cluster_starts[held], cluster_starts[held + 1]):
                    spread[cluster_columns[entry]] = 0
            for entry in range(cluster_starts[cluster], cluster_starts[cluster + 1]):
                spread[cluster_columns[entry]] = cluster_values[entry]
            held = cluster
        total = 0.0
        for entry in range(starts[row], starts[row + 1]):
            total += values[entry] * spread[columns[entry]]
        products[row, place] = total
    return products
