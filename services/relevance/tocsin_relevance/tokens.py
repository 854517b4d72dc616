"""Tokens whose offsets can be traced back to the text."""

import re

SIGNS = (("!", '"'), ("?", "?"), ("\u2600", "\u27bf"), ("\U0001f300", "\U0001faff"))
"""The ranges of characters that are tokens by themselves: telling marks of punctuation, and emoji."""
TOKEN = re.compile(rf"([^\W_]+(?:'[a-z]{{1,2}}\b)?|[{''.join(map('-'.join, SIGNS))}])")
"""A word or a sign, in a text that has been through `fold`."""


def fold(text: str) -> str:
    """The text in lower case with plain quotes, and with every offset unchanged."""
    if not text.isascii():
        text = text.replace("İ", "I").replace("’", "'").replace("“", '"').replace("”", '"')
    return text.lower()
