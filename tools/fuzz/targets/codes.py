"""ICD-9-CM codes as people type them, and the coder that needs no training. The first byte chooses which."""

from functools import cache

from tocsin_icd9 import gems
from tocsin_icd9.labels import LabelReader
from tocsin_icd9.matching.coder import MatchingCoder
from tocsin_icd9.search import search
from tocsin_icd9.tree import icd9_tree

_matcher = cache(MatchingCoder)


def _read_labels(text: str) -> None:
    reader = LabelReader(icd9_tree(), [text])
    reader.check()
    for label in reader.split([text]):
        reader.read(label)


_USES = (
    (_read_labels, "041.11 V10.3 e8809 250.0 4111 001-139"),
    (gems.to_icd10, "250.00"),
    (gems.to_icd9, "e11.9"),
    (lambda text: search(text, _matcher()), "kidney stone"),
    (
        lambda text: _matcher().code(text),
        "PMH: type 2 DM, h/o MI.\nFamily history:\n- mother with breast cancer\nNo fever, cough or pneumonia; r/o TB.",
    ),
)
SEEDS = [bytes([number]) + text.encode() for number, (_, text) in enumerate(_USES)]


def run(data: bytes) -> None:
    use, _ = _USES[sum(data[:1]) % len(_USES)]
    use(data[1:400].decode(errors="replace"))
