"""Source code as its outline: imports, signatures, fields and the lines that hold literals. Each
run of other lines becomes an ellipsis, followed by the names that first appear in it."""

import re
from collections.abc import Iterator
from itertools import groupby

LONGEST_SIGNATURE = 20  # lines

_LINE_NUMBER = re.compile(r" *+\d++(?:\t|→|: ?| \| ?)")
_DECLARATION = re.compile(
    r"(?:(?:export|default|pub|public|private|protected|static|final|abstract|async) )*+"
    r"(?:(?:def|class|function|func|fn|interface|struct|enum|trait|impl|type|namespace) [\w(*]"
    r"|(?:import|package|use|using) \S+(?:$|;|,| as | from )|import [{(*]|from \S+ import "
    r"|#include|#define|@\w"
    # A method or C function, which has no keyword
    r"|(?!(?:if|for|while|switch|catch|else|return)\b)\w[\w<>\[\]*&:, ]*+\([^;=]*\{$)"
)
_STATEMENT = re.compile(r"[;{}(]$|^[\w.\[\]]++ [-+:|]?= |^(?:return|if|for|while)\b|^[\w.]++\(")
_COMMENT = re.compile(r"#|//|/\*|\*(?: |/|$)")
_LITERAL = re.compile(r"""["'`]|(?<![\w.])(?![01]\b(?!\.\d))\d|^[\w.]++ = [\w.]++;?$""")
_FIELD = re.compile(r"\w++\??: \w|(?!return)\w[\w *<>\[\]]*[ *]\w++;")  # of a class or struct
_NOTE = re.compile(r"TODO|FIXME|://")
_TRIPLE_QUOTE = re.compile("\"\"\"|'''")
_NAME = re.compile(r"(?<!\w)[^\W\d]\w*+")
_CALLED_OR_SET = re.compile(r"(?<![\w.])[^\W\d][\w.]*+(?=\(| :?= )")


def is_code(text: str) -> bool:
    lines = [code for line in text.splitlines() if (code := _code(line))]
    declarations = sum(bool(_DECLARATION.match(line)) for line in lines)
    statements = sum(bool(_STATEMENT.search(line)) for line in lines)
    return declarations > 0 and statements > 1 and (declarations + statements) * 5 > len(lines)


def outline(text: str) -> str:
    written: list[str] = []
    seen: set[str] = set()
    for kept, run in groupby(_judged(text), lambda pair: pair[0]):
        lines = [line for _, line in run]
        if kept:
            written += lines
            seen.update(_NAME.findall("\n".join(lines)))
        else:
            names = dict.fromkeys(_CALLED_OR_SET.findall("\n".join(lines)))
            written.append(" ".join(["…", *(name for name in names if name not in seen)]))
            seen.update(names)
    return "\n".join(written)


def _judged(text: str) -> Iterator[tuple[bool, str]]:
    """Whether each line stays, and its text. A comment that goes has no text, to give no names."""
    in_string = docstring = False
    brackets = signature_lines = 0
    for line in filter(_code, text.splitlines()):
        code = _code(line)
        if not in_string:
            docstring = bool(_TRIPLE_QUOTE.match(code)) and not brackets
        declares = not in_string and bool(_DECLARATION.match(code))
        if docstring or (not in_string and not declares and _COMMENT.match(code)):
            yield (True, line) if _NOTE.search(code) else (False, "")
        else:
            signature_lines = LONGEST_SIGNATURE if declares else signature_lines - 1
            top_level = line[0].isalpha()
            outlines = top_level or signature_lines > 0 or _FIELD.match(code)
            kept = in_string or outlines or _LITERAL.search(code)
            yield bool(kept), line.rstrip()
            if not in_string:
                brackets = max(brackets + code.count("(") - code.count(")"), 0)
            if not brackets:
                signature_lines = 0
        in_string ^= len(_TRIPLE_QUOTE.findall(code)) % 2 == 1


def _code(line: str) -> str:
    number = _LINE_NUMBER.match(line)
    return line[number.end() if number else 0 :].strip()
