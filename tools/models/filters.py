"""Rebuild the shipped filters, "news" and "posts": python tools/models/filters.py [DATA_FOLDER]."""

import gzip
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tocsin_relevance
from tocsin.v1.common_pb2 import Document
from tocsin.v1.models_pb2 import Model
from tocsin_common.documents import day_of
from tocsin_common.models import write_shipped
from tocsin_ner.annotator import Annotator
from tocsin_ner.messages import to_message
from tocsin_relevance.catalogue import packed
from tocsin_relevance.filters.features import word_classes
from tocsin_relevance.filters.sentence_training import train_sentence_filter, with_reasons
from tocsin_relevance.filters.sentences import as_whole
from tocsin_relevance.filters.stored import StoredFilter
from tocsin_relevance.messages import to_reading
from tocsin_relevance.reading import Reading

EXAMPLES = Path(__file__).with_name("filter_examples")
SHIPPED = Path(tocsin_relevance.__file__).with_name("shipped")
WRITTEN_ON = "2024-06-15"

NEWS_CREDIT = (
    "Model-labelled sentences from BAND (Fu et al. 2024), DAnIEL (Lejeune et al. 2015), PADI-web (Syed et al. 2021), "
    "GeoVirus (Gritta et al. 2018) and WHO Disease Outbreak News, and model-written examples"
)
POSTS_CREDIT = (
    "RHMD (Naseem et al. 2022) and NHMD (Aduragba et al. 2023), labelled by those papers' authors, "
    "and model-written posts and headlines"
)


class Labelled(NamedTuple):
    reading: Reading
    relevant: bool
    reason: str = ""


def rows(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def annotator() -> Annotator:
    return Annotator.load()


def read(text: str, published: str = "") -> Reading:
    """A text as the service would read it, but as one sentence."""
    annotation = to_message(annotator().annotate(text, published=day_of(published), only_with_condition=True))
    annotation.published = published[:10]
    return as_whole(to_reading(Document(text=text), annotation))


def lines(name: str) -> list[str]:
    return [line for line in (EXAMPLES / name).read_text("utf-8").splitlines() if line and not line.startswith("#")]


def written(name: str) -> Iterator[Labelled]:
    section = ""
    for line in lines(name):
        if line.startswith("["):
            section = line.strip("[]")
        else:
            yield Labelled(read(line, WRITTEN_ON), section == "relevant", "" if section == "relevant" else section)


def labelled_sentences(data: Path) -> Iterator[Labelled]:
    files = {"band": "train", "who-don": "reports"}
    by_id = cache(lambda name: {r["id"]: r for r in rows(data / name / f"{files.get(name, 'articles')}.jsonl.gz")})
    for name, row_id, start, end, relevant in (line.split("\t") for line in lines("news-labels.tsv")):
        row = by_id(name)[row_id]
        yield Labelled(read(row["text"][int(start) : int(end)], row.get("published") or ""), relevant == "yes")


def labelled_posts(data: Path) -> Iterator[Labelled]:
    reasons = {"figurative": "figurative", "other_mention": "general", "health_mention": ""}
    for name in ("rhmd", "nhmd"):
        for number, row in enumerate(rows(data / name / "posts.jsonl.gz")):
            # A few suffice to learn these two reasons, and all of them would drown the others.
            yield Labelled(read(row["text"]), row["relevant"], "" if number % 15 else reasons[row["label"]])


def ship(name: str, examples: list[Labelled], credit: str, *, whole: bool) -> None:
    readings, labels = [one.reading for one in examples], np.array([one.relevant for one in examples])
    trained, scores = train_sentence_filter(readings, labels, whole=whole)
    explained = [one for one in examples if one.reason]
    trained = with_reasons(trained, [one.reading for one in explained], [one.reason for one in explained])
    trained = replace(trained, triggers=word_classes()[1])
    manifest = Model(method="sentences", data=credit, examples=len(examples), scores=scores)
    write_shipped(SHIPPED / name, *packed(manifest, StoredFilter(trained, {"en"})))
    print(f"{name}: {len(examples):,} examples, {len(trained.keys):,} weights, cross-validated F1 {scores['f1']:.3f}")


def main(data: Path) -> None:
    news = [*written("news-relevant.txt"), *written("news-irrelevant.txt")]
    ship("news", [*labelled_sentences(data), *news], NEWS_CREDIT, whole=False)
    # People post headlines too, but with all of them the filter is worse at people's own words.
    ship("posts", [*labelled_posts(data), *written("posts.txt"), *news[::3]], POSTS_CREDIT, whole=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"))
