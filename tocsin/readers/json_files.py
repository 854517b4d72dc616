"""JSON Lines, and JSON: an array of objects, objects one after another, or an object that wraps the array."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from tocsin.readers.columns import find_columns
from tocsin.readers.opened import MAX_WHOLE_SIZE, OpenFile, is_text, not_in_encoding
from tocsin.readers.rows import Rejection, Row, Unreadable, name_key
from tocsin_common.density import MAX_PARTS, has_too_many_values

MAX_DEPTH = 200  # far enough below Python's own limit that whatever is read can be written again
MAX_WHOLE_VALUES = 4 * MAX_PARTS  # in a file of the user's own; an upload takes the memory of a shared service

_TOO_DEEP = f"the JSON is nested too deeply: the limit is {MAX_DEPTH} levels"
# Python writes NaN for a missing value, and people leave tabs in strings. Neither is JSON, and neither is ambiguous.
_LENIENT = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_BETWEEN_VALUES = re.compile(r"(?:[\s,]+|(?://|#|```)[^\n]*\n)*+")
_LAST_COMMA = re.compile(r", ?\}$")
_WRAPPERS = {"value", "documents", "items", "data", "results", "articles", "records", "entries", "rows", "posts"}


def read_json_lines(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read one object from each line."""
    decode, name = msgspec.json.Decoder(dict).decode, file.name
    for number, line in enumerate(file.lines(checked=False), 1):
        if len(line) > MAX_PARTS and has_too_many_values(line):
            yield Rejection(name, number, f"the line has over {MAX_PARTS:,} values", "")
            continue
        try:
            fields = decode(line)
            _check_depth(fields, line)
        except (ValueError, RecursionError):
            if not _BETWEEN_VALUES.fullmatch(line + "\n"):
                yield _odd_line(file, number, line)
        else:
            yield Row(name, number, fields)


def _odd_line(file: OpenFile, number: int, line: str) -> Row | Rejection:
    if not is_text(line):
        return Rejection(file.name, number, not_in_encoding(file.options.encoding), _scrubbed(line))
    try:
        value = _LENIENT.decode(_LAST_COMMA.sub("}", line.rstrip().removesuffix(",")))
        _check_depth(value, line)
    except (ValueError, RecursionError) as error:
        return Rejection(file.name, number, _why_not_json(error), line)
    return _row(file.name, number, _scrubbed(value) if _SURROGATE.search(line) else value)


def _check_depth(value: Any, written: str) -> None:
    """Raise as the decoders do when they run out of stack."""
    if len(written) <= 2 * MAX_DEPTH or written.count("[") + written.count("{") <= MAX_DEPTH:
        return
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (nested := [one for one in level if isinstance(one, dict | list)]):
            return
        level = [inner for one in nested for inner in (one.values() if isinstance(one, dict) else one)]
    raise RecursionError


def _why_not_json(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number has too many digits"


def _scrubbed(value: Any) -> Any:
    """Put "?" for half of an emoji, which a post cut to length can end in."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _row(name: str, line: int, value: Any) -> Row | Rejection:
    if isinstance(value, dict):
        return Row(name, line, value)
    written = json.dumps(value)
    return Rejection(name, line, f'expected an object like {{"text": "..."}}, not {written[:40]}', written)


def read_json(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read the objects of a JSON file. An array is read piece by piece, however large."""
    scanner = _Scanner(file)
    while first := scanner.peek():
        if first != "[":
            line, value = scanner.value()
            yield from (_row(file.name, line, item) for item in _unwrapped(file, value))
            continue
        scanner.skip()
        while (following := scanner.peek()) != "]":
            if not following:
                raise Unreadable("the JSON is cut short: its array is not closed", scanner.line)
            line, value = scanner.value()
            yield _row(file.name, line, _bookmark(value) if _is_bookmark(value) else value)
        scanner.skip()


def _unwrapped(file: OpenFile, value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return [value]
    if "@odata.context" in value:
        from tocsin.readers.web_files import item_fields
        from tocsin_common.web import who

        if who.is_report_list(value):
            reports = (report for report in value["value"] if isinstance(report, dict))
            return [item_fields(who.report_item(report)) | {"source_kind": "official"} for report in reports]
    lists = [name for name, items in value.items() if items and isinstance(items, list) and isinstance(items[0], dict)]
    wrappers = [name for name in lists if name_key(name) in _WRAPPERS]
    if wrappers and "text" not in value:
        return value[wrappers[0]]
    if len(lists) == 1 and not find_columns(value, file.options.columns).keys() & {"title", "text"}:
        return value[lists[0]]
    return [value]


def _is_bookmark(value: Any) -> bool:
    return isinstance(value, dict) and "href" in value and "extended" in value


def _bookmark(saved: dict[str, Any]) -> dict[str, Any]:
    """Rename the fields of a Pinboard export, whose "description" is the title."""
    return {
        "id": saved.get("hash"),
        "title": saved.get("description"),
        "text": saved["extended"],
        "url": saved["href"],
        "published": saved.get("time"),
        "tags": str(saved.get("tags") or "").split(),
        "private": saved.get("shared") == "no",
    }


class _Scanner:
    """Takes one JSON value at a time from a file, holding little more than that value."""

    def __init__(self, file: OpenFile) -> None:
        self._text = file.open_text()
        self._encoding = file.options.encoding
        self._buffer, self._at = "", 0
        self._max_values = MAX_PARTS if file.options.max_unzipped else MAX_WHOLE_VALUES
        self.line = 1
        self._more()
        self._buffer = self._buffer.removeprefix("\ufeff")

    def peek(self) -> str:
        """Move to the next value or bracket, and return its first character: nothing at the end of the file."""
        while True:
            end = _BETWEEN_VALUES.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            self._move(end)
            cut_off = self._buffer[end : end + 1] in "/#`" and self._buffer.find("\n", end) < 0
            if not (cut_off and self._more()):
                return "" if cut_off else self._buffer[end]

    def skip(self) -> None:
        self._at += 1

    def value(self) -> tuple[int, Any]:
        """Take the next value, and return its line with it."""
        while True:
            try:
                value, end = _LENIENT.raw_decode(self._buffer, self._at)
                _check_depth(value, written := self._buffer[self._at : end])
                break
            except json.JSONDecodeError as error:
                at_the_end = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 16
                if not (at_the_end and self._more()):
                    self._move(max(error.pos, self._at))
                    raise Unreadable(f"not valid JSON: {error.msg.removesuffix(' at')}", self.line) from None
            except (ValueError, RecursionError) as error:
                raise Unreadable(_why_not_json(error), self.line) from None
        line = self.line
        if not is_text(written):
            raise Unreadable(not_in_encoding(self._encoding), line)
        self._move(end)
        return line, _scrubbed(value) if _SURROGATE.search(written) else value

    def _move(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _more(self) -> bool:
        held = len(self._buffer) - self._at
        if held >= MAX_WHOLE_SIZE:
            raise Unreadable(f"one JSON value is over {MAX_WHOLE_SIZE >> 20} MB. Save it as JSON Lines", self.line)
        if not (piece := self._text.read(max(2**18, held))):
            return False
        self._buffer, self._at = self._buffer[self._at :] + piece, 0
        if has_too_many_values(self._buffer, self._max_values):
            raise Unreadable(f"one JSON value holds over {self._max_values:,} others. Save it as JSON Lines", self.line)
        return True
