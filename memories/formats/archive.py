"""ZIP files, as ChatGPT and Claude send their exports."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from memories import limits
from memories.errors import FormatError
from memories.phrases import say


def members(data: bytes, max_bytes: int) -> Iterator[bytes]:
    """The files that hold conversations. Nothing is written to disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "[Content_Types].xml" in archive.namelist():
                raise FormatError(
                    "This is an Excel or Word file. Save it as CSV or plain text first."
                )
            chosen = _named(archive, r"conversations(-\d+)?\.json") or _named(
                archive, r"[^./][^/]*\.(jsonl?|ya?ml|[ct]sv|txt|md)"
            )
            if not chosen:
                raise FormatError("The ZIP holds no conversations.json, nor any other text file.")
            limits.check(len(chosen), limits.ARCHIVED_FILES, say("Files in the ZIP"))
            limits.check(
                sum(info.file_size for info in chosen), max_bytes, say("Bytes once unpacked")
            )
            for info in chosen:
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError("unusual compression")  # it unpacks with no bound
                with archive.open(info) as member:
                    yield member.read(info.file_size + 1)  # the stated size can be a lie
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise FormatError("The ZIP cannot be opened: {why}", why=str(error)[:120]) from None


def _named(archive: zipfile.ZipFile, pattern: str) -> list[zipfile.ZipInfo]:
    found = [
        i for i in archive.infolist() if re.search(f"(^|/){pattern}$", i.filename, re.IGNORECASE)
    ]
    return sorted(found, key=lambda info: info.filename)
