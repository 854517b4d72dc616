"""Tables with any separator, and what all tables share: finding the header, and skipping what is not data."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tocsin.readers.columns import find_columns
from tocsin.readers.opened import MAX_RECORD_SIZE, OpenFile
from tocsin.readers.rejects import CAUSE_FIELD, as_rejected
from tocsin.readers.rows import Rejection, Row, Unreadable, name_key

HEADER_WITHIN = 50  # rows from the top
MAX_COLUMNS = 16_384  # as in a spreadsheet
_MAX_LINES_A_ROW = 100_000
_TOO_WIDE = f"more than the limit of {MAX_COLUMNS:,} columns"
_SAMPLED_CHARACTERS = 20_000
_SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*')  # Excel's hint
_TOTALS = {"total", "totals", "grand total", "sum"}
_RULE = re.compile(r"[-=_*:` ]*")

Cells = tuple[int, list[str]]  # a line's number and its trimmed cells


def read_separated(file: OpenFile) -> Iterator[Row | Rejection]:
    """Read a table whose cells are separated by commas, tabs, semicolons or bars."""
    csv.field_size_limit(MAX_RECORD_SIZE)
    lines = file.lines()
    head = _head(lines)
    if head and (hint := _SEPARATOR_LINE.fullmatch(head[0])):
        separator, head[0] = hint[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda candidate: find_header(_sample(head, candidate), file.expected)[0])
    _, header_line, header = find_header(_sample(head, separator), file.expected)
    if header_line and len(head[header_line - 1]) > _SAMPLED_CHARACTERS:
        header = _split(head[header_line - 1], separator)
    if len(header) > MAX_COLUMNS:
        raise Unreadable(_TOO_WIDE, header_line)
    records = _records(file.name, chain(head[header_line:], lines), header_line, separator, header)
    yield from table_rows(file, header, records)


def _head(lines: Iterator[str]) -> list[str]:
    """The lines among which the header is looked for: fewer, if they are very long."""
    head: list[str] = []
    for line in lines:
        head.append(line)
        if len(head) == HEADER_WITHIN or sum(map(len, head)) > MAX_RECORD_SIZE:
            break
    return head


def starts_with_header(text: str, expected: frozenset[str]) -> bool:
    """Say whether text with no telling name is a table: near its top, a row names expected columns."""
    lines = [line for line in text.splitlines()[:20] if line.strip()]
    for separator in _SEPARATORS:
        sample = _sample(lines, separator)
        (known, _), line, header = find_header(sample, expected)
        if not known or len(header) < 2 or any(len(name.split()) > 6 for name in header):
            continue
        below = [len(cells) == len(header) for _, cells in sample[line : line + 3]]
        if (line == 1 and known >= 2) or (any(below) and known >= 2) or (line == 1 and below and all(below)):
            return True
    return False


def _sample(lines: Sequence[str], separator: str) -> list[Cells]:
    """Split each line on its own, so that a stray quote in a title row cannot hide the header."""
    return [(number, _split(line[:_SAMPLED_CHARACTERS], separator)) for number, line in enumerate(lines, 1)]


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]


def find_header(sample: Sequence[Cells], expected: frozenset[str]) -> tuple[tuple[int, int], int, list[str]]:
    """Return the merit, line and cells of the likeliest header: the first with the most expected names, and widest."""
    best: tuple[tuple[int, int], int, list[str]] = ((0, 0), 0, [])
    widths: list[int] = []
    for number, cells in sample:
        names = {name_key(cell) for cell in cells if 0 < len(cell) < 200}
        merit = (len(names & expected), len(names))
        widths.append(sum(map(bool, cells)))
        if merit[0] == 1 < widths[-1] and widths[-2:] == [widths[-1]] * 2 and best[0][0] == 0:
            continue  # a row of data that happens to hold a word such as "country"
        if merit[0] > best[0][0] or (merit[0] == best[0][0] > 0 and merit[1] > best[0][1] and _is_label(best[2])):
            best = (merit, number, cells)
    if best[1]:
        return best
    filled = [(number, cells, width) for number, cells in sample if (width := sum(map(bool, cells)))]
    if not filled:
        return best
    usual = Counter(width for *_, width in filled).most_common(1)[0][0]
    number, cells, width = next(row for row in filled if row[2] >= usual)
    return (0, usual), number, cells


def _is_label(cells: list[str]) -> bool:
    """Say whether a row could be a title, or a note such as "Source, WHO", rather than the header."""
    return sum(map(bool, cells)) <= 2 and not any(cells[2:])


def _records(
    name: str, lines: Iterator[str], number: int, separator: str, header: list[str]
) -> Iterator[Cells | Rejection]:
    """Split the lines after line `number`. A stray quote costs its own line, not all up to the next quote."""
    again: deque[str] = deque()
    taken: list[str] = []
    width, repeated = len(header), 0

    def feed() -> Iterator[str]:
        size = 0
        while (line := again.popleft() if again else next(lines, None)) is not None:
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if len(taken) > _MAX_LINES_A_ROW or size > MAX_RECORD_SIZE:
                raise csv.Error
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if width == len(taken) == 1 and any(cells[1:]):  # a lone column needs no quotes
                    yield number + 1, [taken[0].strip()]
                elif len(cells) > MAX_COLUMNS:
                    yield Rejection(name, number + 1, _TOO_WIDE, "".join(taken))
                else:
                    yield number + 1, [cell.strip() for cell in cells]
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            line = taken[0]
            again.extendleft(reversed(taken[1:]))
            if (repeated := repeated + len(taken)) > 10 * (number + _MAX_LINES_A_ROW):
                raise Unreadable("from here on, the quotation marks do not pair up", number + 1) from None
            taken.clear()
            if (tight := re.sub(f'" ++(?={re.escape(separator)}|$)', '"', line)) != line:  # padding after a quote
                again.appendleft(tight)
                continue
            number += 1
            if line.count(separator) >= MAX_COLUMNS:
                yield Rejection(name, number, _TOO_WIDE, line)
            elif separator == "\t" and line.count("\t") + 1 >= width:  # most tab-separated files quote nothing
                yield number, [cell.strip() for cell in line.split("\t")]
            else:
                cause = 'a quotation mark is not closed, or one inside a quoted cell is not doubled ("")'
                cells = line.rstrip("\n").split(separator)
                names = _distinct(header + [""] * (len(cells) - width))
                yield Rejection(name, number, cause, dict(zip(names, cells, strict=False)))


def table_rows(
    file: OpenFile, header: list[str], records: Iterable[Cells | Rejection], *, sheet: str = ""
) -> Iterator[Row | Rejection]:
    """Name the cells of each record, skipping empty rows, comments, rules, totals and repeats of the header."""
    names = _distinct(header)
    width = max((index + 1 for index, name in enumerate(header) if name), default=0)
    found = find_columns(names, file.options.columns)
    least = max((names.index(found[part]) + 1 for part in ("title", "text", "published") if part in found), default=0)
    rejected_before = CAUSE_FIELD in names
    for record in records:
        if isinstance(record, Rejection):
            yield record
            continue
        number, cells = record
        if cells == header or _is_decoration(cells):
            continue
        if rejected_before:
            cells = [as_rejected(cell) for cell in cells]
        fields = dict(zip(names, cells + [""] * (width - len(cells)), strict=False))
        if any(cells[len(names) :]):
            fields |= {f"column {index + 1}": cells[index] for index in range(len(names), len(cells))}
            cause = f"{len(cells)} cells under a header of {width}. Put quotes round a cell that holds the separator"
            yield Rejection(file.name, number, cause, fields)
        elif len(cells) < least:
            yield Rejection(file.name, number, f"only {len(cells)} of the header's {width} cells", fields)
        else:
            yield Row(file.name, number, fields, sheet)


def _distinct(header: list[str]) -> list[str]:
    """Name unnamed columns, and number repeated names, so that no cell is lost."""
    seen: Counter[str] = Counter()
    names = []
    for index, cell in enumerate(header, 1):
        name = cell or f"column {index}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names


def _is_decoration(cells: list[str]) -> bool:
    first = next(filter(None, cells), "")
    if first[:20].lower().rstrip(":") in _TOTALS:
        return not any(character.isalpha() for cell in cells if cell is not first for character in cell)
    if first.startswith("# ") and len(cells) == 1:
        return True
    return not first or (first[0] in "-=_*:`" and all(map(_RULE.fullmatch, cells)))
