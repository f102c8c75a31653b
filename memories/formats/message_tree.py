"""Chat products keep every edit and retry. The conversation is one path through that tree."""

from collections.abc import Mapping

from memories.errors import FormatError


def branch(parents: Mapping[str, object], leaf: str) -> list[str]:
    """The ids from the root down to `leaf`."""
    path: dict[str, None] = {}
    while leaf in parents:
        if leaf in path:
            raise FormatError("The messages form a loop at “{id}”.", id=leaf[:40])
        path[leaf] = None
        leaf = str(parents[leaf])
    return list(reversed(path))
