"""Loading filters from the shared models, and saving them there."""

from tocsin.v1.models_pb2 import Model
from tocsin_common.models import Loaded, ModelData, Models
from tocsin_relevance.filters.stored import KIND, StoredFilter, restore

FORMAT = 2
"""Since 2, a filter's embeddings may be those of two layers."""


def load_filter(models: Models, name: str) -> Loaded[StoredFilter]:
    return models.load(name, KIND, _build, format=FORMAT)


def packed(manifest: Model, stored: StoredFilter) -> tuple[Model, ModelData]:
    """The complete manifest and the data of a filter, for `Models.save` or `write_shipped`."""
    complete = Model(kind=KIND, format=FORMAT)
    complete.MergeFrom(manifest)
    complete.scores.update({name: round(score, 4) for name, score in manifest.scores.items()})
    complete.parameters["threshold"] = f"{stored.filter.threshold:.3f}"
    complete.parameters["languages"] = ",".join(sorted(stored.languages))
    values, arrays = stored.state()
    return complete, ModelData(arrays, values)


def _build(manifest: Model, data: ModelData) -> StoredFilter:
    return restore(data.values, data.arrays)
