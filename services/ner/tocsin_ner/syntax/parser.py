"""Dependency parsing with spaCy, into plain values."""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.extras import require
from tocsin_common.phrases import Span

MODEL = "en_core_web_sm"
MAX_TOKENS = 1000
NO_HEAD = -1

# spaCy's tokenizer takes quadratic time on a long run without spaces, so such a run stays whole.
_LONG_RUN = re.compile(r"(?<!\S)(\S{100,})")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_TOKENS_A_BATCH = 2000


class Token(NamedTuple):
    start: int
    end: int
    text: str
    lemma: str
    tag: str
    relation: str
    head: int
    """The index of its head in the sentence, or NO_HEAD."""


Sentence = list[Token]


class Parser:
    """Threads may share it: they take turns."""

    def __init__(self, model: str = MODEL) -> None:
        check_installed(model)
        spacy = require("spacy", "Parsing")
        self._nlp = spacy.load(model, exclude=["ner", "senter"])
        self._doc = spacy.tokens.Doc
        self._lock = threading.Lock()

    def parse(self, texts: Iterable[str], *, one_sentence: bool = False) -> Iterator[list[Sentence] | InvalidArgument]:
        """For each text its sentences, or why it cannot be one sentence. Memory does not grow with their number."""
        batch: list[str] = []
        size = 0
        for text in texts:
            batch.append(text)
            size += len(text) // 5 + 1
            if size >= _TOKENS_A_BATCH:
                yield from self._parse_batch(batch, one_sentence)
                batch, size = [], 0
        yield from self._parse_batch(batch, one_sentence)

    def lemmas(self, word: str) -> set[str]:
        """What a word's dictionary form would be as a verb, and as a noun."""
        with self._lock, self._nlp.memory_zone():
            doc = self._doc(self._nlp.vocab, words=[word, word], pos=["VERB", "NOUN"])
            return {token.lemma_ for token in self._nlp.get_pipe("lemmatizer")(doc)}

    def _parse_batch(self, texts: list[str], one_sentence: bool) -> list[list[Sentence] | InvalidArgument]:
        results: list[list[Sentence] | InvalidArgument] = []
        pieces: list[tuple[list[Sentence], str, list[Span]]] = []
        # The zone frees the words that spaCy would otherwise remember for ever.
        with self._lock, self._nlp.memory_zone():
            for text in texts:
                spans = self._tokenise(text)
                if one_sentence and len(spans) > MAX_TOKENS:
                    message = f"The text has {len(spans):,} tokens; one sentence may have {MAX_TOKENS:,}."
                    results.append(InvalidArgument(message, reason="SENTENCE_TOO_LONG", field="texts"))
                    continue
                sentences: list[Sentence] = []
                results.append(sentences)
                pieces += [
                    (sentences, text, piece) for piece in ([spans] if one_sentence else _cut(text, spans)) if piece
                ]
            docs = (self._to_doc(text, spans, one_sentence) for _, text, spans in pieces)
            longest = max((len(spans) for _, _, spans in pieces), default=1)
            parsed = self._nlp.pipe(docs, batch_size=max(8, 4 * _TOKENS_A_BATCH // longest))
            for (sentences, _, spans), doc in zip(pieces, parsed, strict=True):
                sentences += [_tokens(each, spans) for each in ([doc[:]] if one_sentence else doc.sents)]
        return results

    def _tokenise(self, text: str) -> list[Span]:
        spans: list[Span] = []
        offset = 0
        for number, part in enumerate(_LONG_RUN.split(text)):
            if number % 2:
                spans.append((offset, offset + len(part)))
            else:
                words = (word for word in self._nlp.tokenizer(part) if not word.is_space)
                spans += [(offset + word.idx, offset + word.idx + len(word)) for word in words]
            offset += len(part)
        return spans

    def _to_doc(self, text: str, spans: list[Span], one_sentence: bool) -> Any:
        words = [text[start:end] for start, end in spans]
        spaces = [text[end : end + 1].isspace() for _, end in spans]
        starts = [True] + [False] * (len(spans) - 1) if one_sentence else None
        return self._doc(self._nlp.vocab, words=words, spaces=spaces, sent_starts=starts)


def check_installed(model: str = MODEL) -> None:
    """Raise FailedPrecondition, with the cure, unless spaCy and its model are there. It loads neither."""
    if not find_spec("spacy"):
        require("spacy", "Parsing")
    if not find_spec(model):
        raise FailedPrecondition(
            f"Parsing needs spaCy's model {model}. Install it with `python -m spacy download {model}` or, if Tocsin "
            f"was installed as a uv tool, add the model's wheel with `--with`, as docs/activities.md shows.",
            reason="PARSER_NOT_INSTALLED",
        )


_loading = threading.Lock()
_load = cache(Parser)


def shared_parser() -> Parser:
    """The process's one parser, loaded on first use."""
    with _loading:
        return _load()


def children_of(heads: list[int]) -> list[list[int]]:
    """For each token, its dependants in order."""
    children: list[list[int]] = [[] for _ in heads]
    for index, head in enumerate(heads):
        if head != NO_HEAD:
            children[head].append(index)
    return children


def _cut(text: str, spans: list[Span]) -> Iterator[list[Span]]:
    """Paragraphs. One that is too long is cut at a full stop or, failing that, at the limit."""
    first = 0
    for index in range(1, len(spans)):
        before, after = spans[index - 1], spans[index]
        size = index - first
        is_full = size >= MAX_TOKENS or (size >= MAX_TOKENS // 2 and text[before[0] : before[1]] == ".")
        if is_full or _BLANK_LINE.search(text, before[1], after[0]):
            yield spans[first:index]
            first = index
    yield spans[first:]


def _tokens(sentence: Any, spans: list[Span]) -> Sentence:
    """A sentence's tokens, under one root even if the parser left several."""
    root = next(word.i for word in sentence if word.head.i == word.i)
    tokens = []
    for word in sentence:
        head, relation = word.head.i, word.dep_
        if head == word.i:
            head, relation = (sentence.start + NO_HEAD, "ROOT") if head == root else (root, "dep")
        start, end = spans[word.i]
        tokens.append(Token(start, end, word.text, word.lemma_, word.tag_, relation, head - sentence.start))
    return tokens
