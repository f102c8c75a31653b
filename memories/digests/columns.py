"""Whether some records make a table, and which of their fields are its columns."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from memories.digests.cells import fits_cell
from memories.digests.parsing import Record, Value

Path = tuple[str, ...]  # the keys that lead to a field of a nested record
Row = dict[Path, Value]

KEY: Path = ()  # the column for the keys of a map of records


@dataclass(frozen=True)
class Table:
    groups: list[list[Row]]  # more than one for a list of lists of records
    columns: list[Path]
    constant: dict[Path, str]  # the same in every row
    usual: dict[Path, str]  # the same in so many rows that it is shorter to list the others


def table_of(value: list[Value] | Record) -> Table | None:
    groups = _map_rows(value) if isinstance(value, dict) else _list_rows(value)
    rows = [row for group in groups for row in group]
    if len(rows) < 2:
        return None
    counts: defaultdict[Path, Counter[str]] = defaultdict(Counter)
    large = {path for row in rows for path, item in row.items() if not fits_cell(item)}
    for row in rows:
        for path, item in row.items():
            if path not in large:
                counts[path][str(item)] += 1
    table = Table(groups, [], {}, {})
    for path, values in counts.items():
        commonest, times = values.most_common(1)[0]
        saved = (times - 1) * len(commonest) - (len(rows) - times) * len("".join(path))
        if times == len(rows):
            table.constant[path] = commonest
        elif values.total() == len(rows) and times > 0.75 * len(rows) and saved > 20:
            table.usual[path] = commonest
        elif values.total() * 4 >= len(rows):  # a rarer field goes under its row
            table.columns.append(path)
    alike = any(path != KEY and values.total() * 2 > len(rows) for path, values in counts.items())
    return table if alike and table.columns else None


def _list_rows(items: list[Value]) -> list[list[Row]]:
    nested = [item for item in items if isinstance(item, list) and item]
    groups = nested if len(nested) == len(items) else [items]
    if not all(isinstance(item, dict) for group in groups for item in group):
        return []
    return [[_flattened(item) for item in group] for group in groups]


def _map_rows(records: Record) -> list[list[Row]]:
    if not all(isinstance(item, dict) and key and fits_cell(key) for key, item in records.items()):
        return []
    rows = {key: _flattened(item) for key, item in records.items()}
    ids = [{path for path, item in row.items() if item == key} for key, row in rows.items()]
    if ids and set.intersection(*ids):  # one field already holds each record's key
        return [list(rows.values())]
    return [[{KEY: key, **row} for key, row in rows.items()]]


def _flattened(value: Value, path: Path = ()) -> Row:
    # A long key is not put in paths, which may each be written out.
    if not isinstance(value, dict) or (path and not fits_cell(path[-1])):
        return {path: value}
    row: Row = {}
    for key, item in value.items():
        row |= _flattened(item, (*path, key))
    return row
