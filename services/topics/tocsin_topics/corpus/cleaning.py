"""Making gathered pages fit to learn from: one name for each tag, and no answers left in the text."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from tocsin_common.text import singular

_SEPARATORS = re.compile(r"[\s_-]+")
_NOT_PLURALS = frozenset({"aids", "mers", "news", "sars", "windows"})
_SHORTEST_STEM = 5
_MAX_ENDING_LENGTH = 3
_TOGETHER = 0.5
_HASHTAG = re.compile(r"(?<!\w)# ?(\w[\w-]*)")
_LABEL = re.compile(r"(?i)^\W*(tags?|tagged( with| as)?|keywords?|topics?|categor(y|ies)|filed under|posted in)\b\W*")
_LIST_MARKS = re.compile(r"[\s,;|·•/]+")
_MAX_TAG_WORDS = 5
_TEST_SHARE = 10


@lru_cache(maxsize=1 << 16)
def spelling_key(tag: str) -> str:
    """What the spellings of a tag share: "#BirdFlu", "bird-flu" and "bird flu", or "vaccine" and "vaccines"."""
    key = _SEPARATORS.sub("", unicodedata.normalize("NFKC", tag).casefold().strip().lstrip("#"))
    return key if key in _NOT_PLURALS else singular(key)


def tag_names(
    tagged: Iterable[Collection[str]], *, merged: Mapping[str, str], blocked: Collection[str], min_pages: int
) -> dict[str, str]:
    """The name by which each tag, as written, is kept. Blocked and rare tags are left out.

    Besides spellings, a tag is merged with one that it extends by a short ending, as "christianity" does "christian",
    if the rarer mostly comes with the other. Merged tags take their commonest spelling.
    """
    spellings: Counter[str] = Counter()
    pages: defaultdict[str, set[int]] = defaultdict(set)
    for page, tags in enumerate(tagged):
        spellings.update(tags)
        for tag in tags:
            pages[spelling_key(tag)].add(page)
    parents = _derivations(pages) | {spelling_key(tag): spelling_key(target) for tag, target in sorted(merged.items())}
    for target in map(spelling_key, merged.values()):
        if target not in map(spelling_key, merged):
            parents.pop(target, None)

    def root(key: str) -> str:
        passed = []
        while key in parents and key not in passed:
            passed.append(key)
            key = parents[key]
        return min(passed[passed.index(key) :]) if key in passed else key

    holders: defaultdict[str, set[int]] = defaultdict(set)
    for key, own in pages.items():
        holders[root(key)] |= own
    names = {root(spelling_key(target)): target for target in merged.values() if spelling_key(target) not in parents}
    for tag in sorted(spellings, key=lambda tag: (-spellings[tag], tag)):
        names.setdefault(root(spelling_key(tag)), tag.strip().lstrip("#").lower())
    barred = {"", *(root(spelling_key(tag)) for tag in blocked)}
    roots = {tag: root(spelling_key(tag)) for tag in spellings}
    return {tag: names[key] for tag, key in roots.items() if key not in barred and len(holders[key]) >= min_pages}


def _derivations(pages: Mapping[str, set[int]]) -> dict[str, str]:
    found = {}
    for key, own in pages.items():
        for stem in (key[:-cut] for cut in range(1, _MAX_ENDING_LENGTH + 1)):
            if len(stem) >= _SHORTEST_STEM and key.isalpha() and (other := pages.get(stem)):
                together = len(own & other)
                if together >= max(2, _TOGETHER * min(len(own), len(other))):
                    found[key] = stem
    return found


def without_tags(text: str, tags: Collection[str]) -> str:
    """The text without its own tags where it repeats them as tags: as hashtags, or in a line that only lists them.

    A tag's word in a sentence stays. It is what the page is about, and an untagged page would have it too.
    """
    keys = set(map(spelling_key, tags))
    text = _HASHTAG.sub(lambda match: "" if spelling_key(match[1]) in keys else match[0], text)
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if not _lists_only(line, keys))


def _lists_only(line: str, keys: Collection[str]) -> bool:
    words = [word for word in _LIST_MARKS.split(_LABEL.sub("", line).rstrip(".")) if word]
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _MAX_TAG_WORDS), start, -1)
        if not (start := next((end for end in ends if spelling_key("".join(words[start:end])) in keys), 0)):
            return False
    return True


def is_for_testing(title: str, text: str) -> bool:
    """True for a tenth of pages. It depends on the words alone, so a page and its copies stay on one side for good."""
    return zlib.crc32(f"{text}\n{title}".encode()) % _TEST_SHARE == 0
