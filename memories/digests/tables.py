"""Markdown, CSV and aligned tables, read as records so that they lose their padding."""

import csv
import re
from itertools import pairwise

from memories.digests.cells import fits_cell
from memories.digests.parsing import Value

_RULE = re.compile(r"[\s|+:=-]*")
_BAR = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r"\S  ")
_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"[-+\d.,:/%]+[KMG]?")


def read_table(text: str) -> list[Value] | None:
    """A record for each row, if the text is a header and at least two rows."""
    lines = text.strip("\n").splitlines()
    filled = [line for line in lines if not (_RULE.fullmatch(line) and "--" in line)]
    if len(filled) < 3:
        return None
    for split in (_barred, _delimited, _aligned):
        header, *rows = split(filled) or [[]]
        if _is_header(header) and len(rows) > 1 and all(len(row) == len(header) for row in rows):
            return [{k: v for k, v in zip(header, row, strict=True) if v} for row in rows]
    return None


def _is_header(names: list[str]) -> bool:
    short = all(fits_cell(name) and name.count(" ") < 4 for name in names)
    return short and len(set(names)) == len(names) > 1 and not any(map(_NUMBER.fullmatch, names))


def _barred(lines: list[str]) -> list[list[str]]:
    if "|" not in lines[0]:
        return []
    if lines[0].lstrip().startswith("|"):
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    return [[cell.strip() for cell in _BAR.split(line)] for line in lines]


def _delimited(lines: list[str]) -> list[list[str]]:
    delimiter = max("\t,;", key=lines[0].count)
    if delimiter not in lines[0] or f"{delimiter} " in lines[0]:  # as in a sentence
        return []
    try:
        return list(csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True))
    except csv.Error:
        return []


def _aligned(lines: list[str]) -> list[list[str]]:
    """A column begins after a gap that runs through every line."""
    if not all(map(_GAP.search, lines)) or len(lines[0]) > 500:
        return []
    body = {at for line in lines[1:] for at, mark in enumerate(line) if mark != " "}
    starts = [0]
    for before, word in pairwise(_WORD.finditer(lines[0])):
        gaps = [at for at in range(before.end(), word.start()) if at not in body]
        apart = word.start() - before.end() > 1
        if apart and not gaps:
            return []
        # "Mounted on" is one name, unless there are values under both words.
        if gaps and (apart or not body.isdisjoint(range(*word.span()))):
            starts.append(gaps[-1])
    if len(starts) * len(lines) > sum(map(len, lines)):  # mostly empty cells
        return []
    return [[line[a:b].strip() for a, b in pairwise([*starts, len(line)])] for line in lines]
