"""The demo's documents. All of them are invented: the places are real, and the outbreaks are not."""

import csv
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from tocsin.v1.common_pb2 import Document, Source

NOTICE = (
    "Demo: every report here is invented, and none of these outbreaks is real. Changes are discarded when it stops."
)


def sample_documents(today: date) -> Iterator[Document]:
    """The samples, dated so that the latest are today's. Each one's source says that it is invented."""
    with Path(__file__).with_name("invented.tsv").open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 1):
            kind = f"SOURCE_KIND_{row['kind'].upper()}"
            yield Document(
                id=f"invented-{number}",
                title=row["title"],
                text=row["text"],
                published=(today - timedelta(int(row["days_ago"]))).isoformat(),
                source=Source(name=f"Invented {row['source']}", kind=kind),
            )
