"""Test cases kept one to a line, with the expected spans marked in the text as [words|meaning]."""

import re

_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]]*)\]")


def read_cases(path):
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def unmark(case):
    """The plain text, and each marked span's start, end and meaning."""
    text, spans, done = "", [], 0
    for mark in _MARK.finditer(case):
        text += case[done : mark.start()]
        spans.append((len(text), len(text) + len(mark[1]), mark[2]))
        text += mark[1]
        done = mark.end()
    return text + case[done:], spans
