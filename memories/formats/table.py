"""CSV and TSV: a role and a content column, or a user and an assistant column."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from memories import limits
from memories.errors import FormatError
from memories.formats import values
from memories.formats.parsed_chat import Chat, Pairer, folded, role_named, unknown_role
from memories.phrases import Phrase, say

_SEPARATORS = ",;\t|，"
_HEADER_WITHIN = 20  # rows; a title can stand above it
_NAMES = {
    "role": "role speaker from sender author who 角色 说话人 发言人",
    "content": "content text message value body utterance 内容 消息 文本",
    "user": "user human question prompt input customer usermessage 用户 问题 提问 客户",
    "assistant": "assistant ai answer response reply output bot agent assistantmessage "
    "助手 回答 回复 客服",
    "at": "at time timestamp date datetime createdat 时间 日期",
    "chat": "conversation conversationid chatid session sessionid threadid dialogueid dialogid "
    "ticketid caseid 会话 会话id 工单号",
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}

csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))  # our own limit names the row


@dataclass(frozen=True)
class Header:
    separator: str
    row: int  # rows above the data
    columns: dict[str, int]
    unused: tuple[str, ...] = ()


def find_header(source: str) -> Header | None:
    for separator in _SEPARATORS:
        for row, cells in enumerate(_opening_rows(source, separator), 1):
            columns: dict[str, int] = {}
            for index, cell in enumerate(cells):
                columns.setdefault(_column(cell), index)
            columns.pop("", None)
            if {"role", "content"} <= columns.keys() or {"user", "assistant"} <= columns.keys():
                for other in (
                    ("user", "assistant")
                    if "role" in columns and "content" in columns
                    else ("role", "content")
                ):
                    columns.pop(other, None)
                unused = [
                    cell
                    for at, cell in enumerate(cells)
                    if cell.strip() and at not in columns.values()
                ]
                return Header(separator, row, columns, tuple(unused))
    for separator in _SEPARATORS[:3]:
        rows = [cells for cells in _opening_rows(source, separator) if any(cells)]
        if len(rows) > 1 and all(len(cells) == 2 and role_named(cells[0]) for cells in rows):
            return Header(separator, 0, {"role": 0, "content": 1})
    if _column(source.partition("\n")[0].strip('"')) == "user":
        return Header("\t", 1, {"user": 0})
    return None


def refuse_if_a_table(source: str) -> None:
    """Otherwise its rows would pass for lines of chat."""
    for separator in _SEPARATORS[:3]:
        rows = [cells for cells in _opening_rows(source, separator) if any(cells)]
        headed = (
            rows
            and len(rows[0]) > 1
            and all(re.fullmatch(r"\w[\w ]{0,20}", cell) for cell in rows[0])
        )
        if headed and len(rows) > 1 and all(len(cells) == len(rows[0]) for cells in rows):
            raise _missing_columns(rows[0])
    # One column has no separator to go by, and a TSV's rows can leave out their empty cells.
    cells = _first_row(source)
    if "assistant" in map(_column, cells) and "\n" in source.strip():
        raise _missing_columns(cells)


def _missing_columns(found: list[str]) -> FormatError:
    return FormatError(
        "This table has the columns {found}. "
        "It needs “role” and “content”, or “user” and “assistant”.",
        found=", ".join(found[:12])[:200],
    )


def _column(heading: str) -> str:
    return _COLUMNS.get(re.sub(r"[\s_-]", "", folded(heading)), "")


def _first_row(source: str) -> list[str]:
    rows = _opening_rows(source.lstrip("\n"), "\t")
    return [cell for cell in rows[0] if cell.strip()] if rows else []


def _opening_rows(source: str, separator: str) -> list[list[str]]:
    return list(
        islice(csv.reader(io.StringIO(source[:100_000]), delimiter=separator), _HEADER_WITHIN)
    )


Row = tuple[Phrase, dict[str, str]]


def conversations(source: str, header: Header) -> dict[str, list[Row]]:
    """The rows of each conversation in the table."""
    reader = csv.reader(
        io.StringIO(source), delimiter=header.separator, skipinitialspace=True, strict=True
    )
    grouped: dict[str, list[Row]] = {}
    width, heading = 2, []
    try:
        for number, cells in enumerate(reader, 1):
            place = say("Line {number}", number=reader.line_num)
            if number <= header.row:
                width, heading = len(cells), cells
            elif any(cell.strip() for cell in cells[width:]):
                raise FormatError(
                    "{place} has more cells than the header. "
                    "Put text that contains “{separator}” in quotes.",
                    place=place,
                    separator=header.separator,
                )
            elif any(cell.strip() for cell in cells) and cells != heading:
                row = {
                    name: "".join(cells[at : at + 1]).strip() for name, at in header.columns.items()
                }
                grouped.setdefault(row.get("chat", ""), []).append((place, row))
    except csv.Error as error:
        raise FormatError(
            "Line {line}: a quote is out of place ({why}).", line=reader.line_num, why=str(error)
        ) from None
    return grouped or {"": []}


def read(title: str, rows: list[Row], header: Header) -> Chat:
    pairer = Pairer(say("a table").template, title)
    for _ in range(header.row - 1):
        pairer.skip(say("lines above the conversation"))
    for name in header.unused:
        pairer.skip(say("the column “{name}”", name=name.strip()[:40]))
    people: dict[str, str] = {}
    by_name = not any(role_named(row.get("role")) for _, row in rows)
    times = values.timestamps([(row.get("at"), place) for place, row in rows])
    dated = list(zip(rows, times, strict=True))
    for (place, row), at in reversed(dated) if _newest_first(times) else dated:
        if "role" not in row:
            for role in ("user", "assistant"):
                if row.get(role):
                    pairer.add(role, row[role], place, at)
            continue
        label, words = folded(row["role"]), row["content"]
        if by_name and label and len(people) < 2:
            people.setdefault(label, "assistant" if people else "user")
        if (side := people.get(label) or role_named(label)) is None:
            raise unknown_role(row["role"], place)
        named = f"{row['role']}: {words}" if label in people and words else words
        pairer.add(side, named, place, at)
    return pairer.chat()


def _newest_first(times: list[datetime | None]) -> bool:
    """Times with no date are left as they are: 23:59 may well come before 00:01."""
    known = [time for time in times if time and time.date() != values.NO_DATE.date()]
    return len(known) == len(times) and len(set(known)) > 1 and known == sorted(known, reverse=True)
