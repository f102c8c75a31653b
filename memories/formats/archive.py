"""ZIP files, as ChatGPT and Claude send their exports."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from memories import limits
from memories.errors import FormatError
from memories.phrases import say

_EXPORT = r"conversations(-\d+)?\.json"
_TEXT = r"[^./][^/]*\.(jsonl?|ya?ml|[ct]sv|txt|md)"
_ZIPPED_EXPORT = r"(?!\.)[^/]*conversations[^/]*\.zip"  # from OpenAI's privacy portal
# Claude Code and Codex keep notes, tool output and subagents' logs beside these.
_SESSION = r"(rollout-.*)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.jsonl"
_ZIP = r"[^./][^/]*\.zip"


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(data: bytes, max_bytes: int) -> Iterator[bytes]:
    """The files that hold conversations, also from a ZIP inside. Nothing is written to disk."""
    files = size = 0

    def unpack(data: bytes, nested: bool) -> Iterator[bytes]:
        nonlocal files, size  # the limits are for all levels together
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            chosen = _chosen(archive)
            files, size = files + len(chosen), size + sum(info.file_size for info in chosen)
            limits.check(files, limits.ARCHIVED_FILES, say("Files in the ZIP"))
            limits.check(size, max_bytes, say("Bytes once unpacked"))
            for info in chosen:
                content = _read(archive, info)
                if not is_zip(content):
                    yield content
                elif nested:
                    raise FormatError("The ZIP holds ZIPs within ZIPs. Unpack it first.")
                else:
                    yield from unpack(content, nested=True)

    found = False
    try:
        for content in unpack(data, nested=False):
            found = True
            yield content
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise FormatError("The ZIP cannot be opened: {why}", why=str(error)[:120]) from None
    if not found:
        raise FormatError("The ZIP holds no conversations.json, nor any other text file.")


def _chosen(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Only the likeliest kind of file, since an export also holds attachments and account data."""
    if "[Content_Types].xml" in archive.namelist():
        raise FormatError("This is an Excel or Word file. Save it as CSV or plain text first.")
    for pattern in (_EXPORT, _ZIPPED_EXPORT, _SESSION, _TEXT, _ZIP):
        name = re.compile(pattern, re.IGNORECASE)
        found = [i for i in archive.infolist() if name.fullmatch(i.filename.split("/")[-1][-255:])]
        if found:
            return sorted(found, key=lambda info: info.filename)
    return []


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError("unusual compression")  # it unpacks with no bound
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # the stated size can be a lie
