"""What the headings of a report say of the text under them."""

from tocsin_ner.entities import Passage
from tocsin_ner.pack import Pack

SUMMARY, ACCOUNT, BACKGROUND = "summary", "account", "background"
_MAX_HEADING_LENGTH = 60


class OutlineReader:
    def __init__(self, pack: Pack) -> None:
        listed: dict[str, list[str]] = pack.settings.get("headings", {})
        self._purposes = {heading: purpose for purpose, headings in listed.items() for heading in headings}

    def read(self, passage: Passage) -> list[tuple[int, str]]:
        """The number of each sentence that is a known heading, with the purpose of the text under it."""
        text = passage.text
        if "\n" not in text:
            return []
        return [
            (number, purpose)
            for number, (start, end) in enumerate(passage.sentences)
            if end - start <= _MAX_HEADING_LENGTH
            and (purpose := self._purposes.get(text[start:end].strip("#*: ").lower()))
        ]
