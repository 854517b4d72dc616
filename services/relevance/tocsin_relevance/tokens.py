"""Tokens whose offsets can be traced back to the text."""

import re

TOKEN = re.compile(r"""([^\W_]+(?:'[a-z]{1,2}\b)?|[?!"]|[\u2600-\u27bf\U0001f300-\U0001faff])""")
"""A word, a telling mark of punctuation or an emoji, in a text that has been through `fold`."""


def fold(text: str) -> str:
    """The text in lower case with plain quotes, and with every offset unchanged."""
    if not text.isascii():
        text = text.replace("İ", "I").replace("’", "'").replace("“", '"').replace("”", '"')
    return text.lower()
