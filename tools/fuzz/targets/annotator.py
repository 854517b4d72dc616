"""The annotator, from text to its message. The first byte chooses the day; the first line is the title."""

from datetime import date

from tocsin.v1.annotation_pb2 import Annotation
from tocsin_ner.annotator import Annotator
from tocsin_ner.messages import to_message

_DAYS = (date(2024, 3, 4), None, date.min, date.max, date(2024, 2, 29))
_TEXTS = (
    "Cholera kills 4 in Zambia\nLUSAKA, March 3 (Wire) - Since 28 December to 5 January, 1,200 cases (12 deaths) were "
    "reported in Beni, North Kivu Province. No one has Ebola, Dr. Doe said last Tuesday.",
    "\nAvian influenza A(H5N1) infected two hundred and five hens and a 9-year-old girl in Paris, Texas in week 53 of "
    "2020. Three of the 1.5 million suspected cases died 10 days ago, between 1-3 May 2019 and mid-2021.",
    "#measles in the U.S. and DRC\nHe may have severe acute respiratory syndrome (SARS). A dozen more, 20-30 in all, "
    "fell ill yesterday, next month, on 02/03/24, in the 1990s and over the past 2 weeks.",
)
SEEDS = [bytes([day]) + text.encode() for text in _TEXTS for day in range(2)]


def run(data: bytes) -> None:
    title, _, text = data[1:600].decode(errors="replace").partition("\n")
    message = Annotation()
    to_message(Annotator.load().annotate(text, title=title, published=_DAYS[sum(data[:1]) % len(_DAYS)]), message)
    for entity in (*message.conditions, *message.locations, *message.times, *message.organisms, *message.counts):
        assert 0 <= entity.start < entity.end <= len(text)
