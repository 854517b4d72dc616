"""Reading the codes that somebody gave to notes, and noticing when a spreadsheet has damaged them."""

from collections.abc import Iterable, Iterator

from tocsin_common import icd9
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_icd9.tree import LabelTree, icd9_tree


class LabelReader:
    """Reads labels in the light of all those that came with them.

    As a number, 041.11 typed without its dot becomes 4111, which is another billable code. One code cannot show that,
    but a column can: it has no code that kept such a zero, and some that only make sense with one.
    """

    def __init__(self, tree: LabelTree, labels: Iterable[str]) -> None:
        self._tree = tree
        typed = sorted(set(self.split(labels))) if tree is icd9_tree() else []
        broken = [text for text in typed if not _is_billable(text)]
        self._lost_leading = not any(text.startswith("0") for text in typed) and next(
            (text for text in broken if _with_leading_zeros(text)), ""
        )
        decimals = [text for text in typed if "." in text and text[0].isdigit()]
        self._lost_trailing = (
            bool(decimals)
            and not any(text.endswith("0") for text in decimals)
            and next((text for text in broken if _with_trailing_zeros(text)), "")
        )

    def split(self, labels: Iterable[str]) -> Iterator[str]:
        """The labels one by one. Spaces separate ICD-9 codes, and may be part of other labels."""
        for label in labels:
            yield from label.split() if self._tree is icd9_tree() else filter(None, [label.strip()])

    def check(self) -> None:
        """Refuse labels that have been through a spreadsheet as numbers."""
        if text := self._lost_leading:
            raise _stripped(text, _with_leading_zeros(text), "leading")
        if text := self._lost_trailing:
            raise _stripped(text, _with_trailing_zeros(text), "trailing")

    def read(self, text: str) -> str:
        """A label as the tree spells it."""
        if self._tree is not icd9_tree():
            if text not in self._tree.index:
                raise NotFound(f"{text[:40]!r} is not in the coder's tree.", reason="UNKNOWN_CODE")
            return text
        if self._lost_leading and (other := _with_leading_zeros(text)):
            raise _stripped(text, other, "leading")
        return icd9.lookup(text).code


def _is_billable(text: str) -> bool:
    node = icd9.table().get(icd9.dotted(text))
    return node is not None and node.billable


def _with_leading_zeros(text: str) -> str:
    """A billable code that would be written like this as a number, if there is one."""
    return next((icd9.dotted(zeros + text) for zeros in ("0", "00") if _is_billable(zeros + text)), "")


def _with_trailing_zeros(text: str) -> str:
    if not text[0].isdigit() or ("." not in text and len(text) != 3):
        return ""
    return next((icd9.dotted(text + zeros) for zeros in ("0", "00") if _is_billable(text + zeros)), "")


def _stripped(text: str, meant: str, where: str) -> InvalidArgument:
    return InvalidArgument(
        f"The codes seem to have lost their {where} zeros: {text!r} may stand for {meant}, and none has such a zero. "
        "Spreadsheets do that to codes: export the column again as text.",
        reason="ZEROS_STRIPPED",
    )
