"""Short ways to read a file and look at the result."""

import io
import json
import zipfile

from memories.formats import read_chat
from tests.support import ROOT

SAMPLES = ROOT / "assets" / "samples"


def as_bytes(content):
    """Bytes stay as they are, text is UTF-8, and anything else is JSON."""
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def read(content, number=1):
    return read_chat(as_bytes(content), number).conversation


def pairs(content, number=1):
    return [(turn.user, turn.assistant) for turn in read(content, number).turns]


def left_out(content):
    return [str(phrase) for phrase in read_chat(as_bytes(content)).left_out]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(content), compression)
    return buffer.getvalue()


def json_lines(documents):
    return "".join(json.dumps(document, ensure_ascii=False) + "\n" for document in documents)


def exchanges(content):
    """The name, result and grouping of every tool call."""
    calls = [call for turn in read(content).turns for call in turn.tools]
    return [(call.name, call.result, call.parallel) for call in calls]
