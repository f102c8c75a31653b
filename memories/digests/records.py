"""A record as indented lines, and a list of records as a table that names each field once.

For example:

status shipped
items: sku price size(width height)
 all currency EUR
 A-17 12.50 30 20
 B-02 8.00 10 10
  note Leave it with a neighbour
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from memories.digests.cells import EMPTY, fits_cell, key, rest_of_line, separated
from memories.digests.columns import KEY, Path, Row, Table, table_of
from memories.digests.parsing import Record, Value


def write(value: Value, arguments: Record) -> str:
    """An outermost table leaves out a column that only repeats one of the arguments."""
    return "\n".join(_lines("", value, arguments))


def _lines(label: str, value: Value, arguments: Record) -> list[str]:
    if isinstance(value, str):
        if "\n" in value:
            return _block(label or "text", "|", value.split("\n"))
        return [f"{label} {rest_of_line(value)}" if label else rest_of_line(value)]
    if table := table_of(value):
        header, *rows = _table(table, arguments)
        return [f"{label}: {header}" if label else header, *_indented(rows)]
    if isinstance(value, dict):
        return _block(label, "", _fields(value))
    if label and len(value) == 1 and isinstance(value[0], dict):
        return _block(label, "", _fields(value[0]))
    if value and all(map(fits_cell, value)):
        separator, [cells] = separated([list(map(str, value))])
        return _block(label, separator.join(cells), [])
    items = (_lines("", item, {}) or [""] for item in value)
    lines = [("  " if at else "- ") + line for item in items for at, line in enumerate(item)]
    return _block(label, "", lines)


def _block(label: str, opening: str, lines: list[str]) -> list[str]:
    if not label:
        return [opening] if opening else lines
    return [f"{label}: {opening}" if opening else label, *_indented(lines)]


def _indented(lines: list[str]) -> list[str]:
    return [line and f" {line}" for line in lines]


def _fields(record: Record) -> list[str]:
    return [line for name, value in record.items() for line in _lines(key(name), value, {})]


def _table(table: Table, arguments: Record) -> Iterator[str]:
    rows = [row for group in table.groups for row in group]
    texts = [[str(row.get(path, "")) for path in table.columns] for row in rows]
    separator, cells = separated(texts)
    yield separator.join(_header(table.columns, separator))
    for path, value in table.constant.items():
        if path[1:] or arguments.get(path[0]) != value:
            yield f"all {_name(path)} {rest_of_line(value)}"
    for path, value in table.usual.items():
        yield f"usually {_name(path)} {rest_of_line(value)}"

    columns, row_cells = set(table.columns), iter(cells)
    written: dict[str, list[str]] = {}  # by first cell, or [] once two different rows have it
    for at, group in enumerate(table.groups):
        if at:
            yield ""
        for row, own in zip(group, row_cells, strict=False):
            below = _fields(_remainder(row, table, columns))
            lines = [separator.join(own), *_indented(below)]
            reference = f"{own[0]} as above"
            repeated = written.get(own[0]) == lines
            written[own[0]] = lines if repeated or own[0] not in written else []
            shorter = own[0] != EMPTY and sum(map(len, lines)) > len(reference)
            yield from [reference] if repeated and shorter else lines


def _header(columns: list[Path], separator: str) -> Iterator[str]:
    for parent, paths in groupby(columns, lambda path: path[:-1]):
        names = separator.join(_name(path[-1:]) for path in paths)
        yield f"{_name(parent)}({names})" if parent else names


def _name(path: Path) -> str:
    return "key" if path == KEY else ".".join(map(key, path))


def _remainder(row: Row, table: Table, columns: set[Path]) -> Record:
    """The fields that neither the row's cells nor the lines above the rows give, nested again."""
    record: dict[str, Any] = {}
    for path, value in row.items():
        if not (path in columns or path in table.constant or table.usual.get(path) == value):
            parent = record
            for name in path[:-1]:
                parent = parent.setdefault(name, {})
            parent[path[-1]] = value
    return record
