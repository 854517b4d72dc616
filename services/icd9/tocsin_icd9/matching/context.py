"""Whose condition a mention is, whether it is there at all, and the code that follows from that."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tocsin_common import icd9
from tocsin_common.assertion import Assertions
from tocsin_icd9.gems import table_rows
from tocsin_icd9.matching.concepts import DATA
from tocsin_icd9.matching.mentions import Mention
from tocsin_icd9.tree import icd9_tree

_SECTIONS = {
    "someone_else": r"family (?:medical )?(?:history|hx)|fhx?",
    "historical": r"(?:past|previous|personal) (?:medical |surgical )?(?:history|hx)|medical history|pmhx?|pshx?",
    "hypothetical": r"allerg(?:y|ies)|immuni[sz]ations?|vaccinations?|return precautions",
    "uncertain": r"differential(?: diagnos[ie]s)?|ddx",
    "affirmed": r"(?:\w+ ){0,2}(?:diagnos[ie]s|exam(?:ination)?|medications|course|complaint|findings|results)"
    r"|social (?:history|hx)|shx?|history of present(?:ing)? illness|hpi|cc|review of systems|ros|pe|vitals|vital signs"
    r"|assessment(?: and plan)?|a/p|impression|plan|problems?(?: list)?|labs?|imaging|meds|disposition|follow.?up",
}
_HEADING = re.compile(
    r"(?:^|(?<=[.;] ))[ \t#*]{0,8}(?:"
    + "|".join(f"(?P<{kind}>{names})" for kind, names in _SECTIONS.items())
    + r")[ \t*]{0,8}(?::|\r?$)",
    re.IGNORECASE | re.MULTILINE,
)
_SECTION_END = re.compile(
    r"\n[ \t\r]*\n|[.\n]\s{0,8}(?=(?:the )?(?:patient|pt|he|she|today|now|presents)\b)", re.IGNORECASE
)
_PERSONAL_HISTORY = ("V10", "V11", "V12", "V13")
_FAMILY_HISTORY = ("V16", "V17", "V18", "V19")
_SYMPTOMS = "780-799"
_NO_KIN = frozenset({"wife", "husband", "partner", "roommate", "spouse", "friend", "coworker", "colleague"})


class _HistoryRow(NamedTuple):
    first: str
    last: str
    personal: str = ""
    family: str = ""


def assert_mentions(text: str, mentions: Sequence[Mention]) -> None:
    """Set each mention's assertion, from the cues of its sentence and then from the heading that it stands under."""
    starts, kinds = _sections(text)
    # The words of a name use up none of a cue's reach, so doubtful names are kept from stretching it for the others.
    for group in ([m for m in mentions if m.solid], [m for m in mentions if not m.solid]):
        spans = list({(mention.start, mention.end) for mention in group})
        found = dict(zip(spans, Assertions.load("clinical").assess(text, spans), strict=True)) if spans else {}
        for mention in group:
            kind, cue, _ = found[mention.start, mention.end]
            section = kinds[bisect_right(starts, mention.start) - 1]
            overruled = kind == "affirmed" or (kind == "historical" and section == "someone_else")
            mention.assertion = section if overruled else kind
            mention.cue = text[cue[0] : cue[1]].lower() if cue else ""


def code_for(mention: Mention) -> int | None:
    """The code that a mention gives the patient: its own, a history code or none."""
    if mention.assertion in ("affirmed", "uncertain"):
        return mention.code
    if mention.assertion == "someone_else":
        return None if mention.cue in _NO_KIN else _history_code(mention.code, family=True)
    if mention.assertion != "historical":
        return None
    # A "history of chest pain" is what the patient has come with.
    is_complaint = icd9.table()[icd9_tree().ids[mention.code]].chapter == _SYMPTOMS and "history of" in mention.cue
    return mention.code if is_complaint else _history_code(mention.code, family=False)


def is_history(code: int) -> bool:
    """Whether a code says that a disease is past, or a relative's."""
    label = icd9_tree().ids[code]
    return label.startswith(_PERSONAL_HISTORY + _FAMILY_HISTORY) or any(
        row.personal == label for row in _history_rows()
    )


def _sections(text: str) -> tuple[list[int], list[str]]:
    """Where each stretch of the note starts, and the assertion that its heading gives."""
    headings = list(_HEADING.finditer(text))
    starts, kinds = [0], ["affirmed"]
    for heading, limit in zip(headings, [*(later.start() for later in headings[1:]), len(text)], strict=False):
        body = text[heading.end() : limit]
        end = _SECTION_END.search(body, len(body) - len(body.lstrip()))
        starts += [heading.end(), heading.end() + end.start() if end else limit]
        kinds += [heading.lastgroup or "affirmed", "affirmed"]
    return starts, kinds


@cache
def _history_code(number: int, *, family: bool) -> int | None:
    tree = icd9_tree()
    code = tree.ids[number]
    if code.startswith(_FAMILY_HISTORY):
        return number
    for row in _history_rows():
        target = row.family if family else row.personal
        if target and row.first <= code and code[: len(row.last)] <= row.last:
            keeps = target == "=" or (target.startswith("*") and code in _chronic())
            return number if keeps else tree.index[target.lstrip("*")]
    return number if not family and code in _chronic() else None


@cache
def _history_rows() -> list[_HistoryRow]:
    lines = (DATA / "history.tsv").read_text("utf-8").splitlines()
    return [_HistoryRow(*line.split("\t")) for line in lines if not line.startswith("#")]


@cache
def _chronic() -> frozenset[str]:
    """The codes that AHRQ's Chronic Condition Indicator marks."""
    return frozenset(code for (code,) in table_rows("chronic"))
