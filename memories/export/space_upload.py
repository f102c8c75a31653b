"""Creating or updating a Space on the Hub, in one commit and with no git history."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, SpaceHardware
from huggingface_hub.errors import (
    HfHubHTTPError,
    HFValidationError,
    OfflineModeIsEnabled,
    RepositoryNotFoundError,
)
from huggingface_hub.utils import disable_progress_bars, httpx, validate_repo_id  # type: ignore[attr-defined]

from memories.errors import PlaygroundError
from memories.export.space_files import Files

MANIFEST = "deployed-files.txt"  # what an upload sent, and so all that the next one may remove


@dataclass(frozen=True)
class ExistingSpace:
    sdk: str | None
    hardware: str | None
    private: bool
    commit: str | None
    files: frozenset[str]
    deployed: frozenset[str]  # those of its files that an earlier upload sent

    @property
    def is_another_app(self) -> bool:
        is_empty = self.files <= {".gitattributes", "README.md"}
        pushed_with_git = "memories/strategies/base.py" in self.files
        return not (is_empty or pushed_with_git or self.deployed)


def check_name(space: str) -> None:
    try:
        validate_repo_id(space)
        if "/" in space:
            return
    except HFValidationError:
        pass
    raise PlaygroundError(
        "“{name}” is not a Space's name. Write OWNER/NAME, in letters and digits with single -, _ or . between them.",
        name=space,
    )


def check_hardware(hardware: str) -> None:
    if hardware not in (known := [each.value for each in SpaceHardware]):
        raise PlaygroundError(
            "There is no hardware “{name}”. Choose from: {known}.",
            name=hardware,
            known=", ".join(known),
        )


def with_manifest(files: Files) -> Files:
    listing = "".join(f"{name}\n" for name in sorted(files))
    return dict(sorted((files | {MANIFEST: listing.encode()}).items()))


def look_up(space: str) -> ExistingSpace | None:
    """Only reads. A token that the Hub does not know fails here, before anything is asked."""
    api = HfApi()
    with _explaining(space):
        api.whoami()
        try:
            info = api.space_info(space)
        except RepositoryNotFoundError:
            return None
        files, listing = frozenset(each.rfilename for each in info.siblings or []), ""
        if MANIFEST in files:
            with tempfile.TemporaryDirectory() as folder:
                path = api.hf_hub_download(
                    space, MANIFEST, repo_type="space", revision=info.sha, local_dir=folder
                )
                listing = Path(path).read_text("utf-8")
    runtime = info.runtime
    hardware = (runtime.requested_hardware or runtime.hardware) if runtime else None
    deployed = files & set(listing.splitlines())
    return ExistingSpace(info.sdk, hardware, bool(info.private), info.sha, files, deployed)


def create(space: str, sdk: str, hardware: str | None, private: bool) -> None:
    with _explaining(space):
        HfApi().create_repo(
            space,
            repo_type="space",
            space_sdk=sdk,
            space_hardware=SpaceHardware(hardware) if hardware else None,
            private=private or None,
        )


def upload(space: str, files: Files, removed: list[str], parent: str | None) -> str:
    """With `parent`, the Hub refuses if the Space has changed since. Returns the Space's address."""
    api = HfApi()
    additions = [CommitOperationAdd(name, content) for name, content in files.items()]
    with _explaining(space):
        api.create_commit(
            space,
            [*additions, *map(CommitOperationDelete, removed)],
            commit_message="Deploy Memory Playground",
            repo_type="space",
            parent_commit=parent,
        )
    return f"{api.endpoint}/spaces/{space}"


def request_hardware(space: str, hardware: str) -> None:
    with _explaining(space):
        HfApi().request_space_hardware(space, SpaceHardware(hardware))


@contextmanager
def _explaining(space: str) -> Iterator[None]:
    try:
        with disable_progress_bars():
            yield
    except HfHubHTTPError as error:
        raise _refusal(space, error) from None
    except (httpx.TransportError, OfflineModeIsEnabled) as error:
        raise PlaygroundError("The Hub cannot be reached: {why}", why=error) from None
    except ValueError as error:  # front matter that it rejects
        raise PlaygroundError("The upload failed: {why}", why=error) from None
    except RuntimeError as error:  # a binary file, which goes to other storage
        raise PlaygroundError("The upload failed: {why}", why=error.__cause__ or error) from None


def _refusal(space: str, error: HfHubHTTPError) -> PlaygroundError:
    status = error.response.status_code
    why = error.server_message or error.response.reason_phrase
    if status == 401:
        return PlaygroundError(
            "The Hub does not accept your token. Run `hf auth login`, or set HF_TOKEN."
        )
    # The Hub also uses 403 for a plan's limits, so only its words tell the two apart.
    if status == 402 or any(word in why for word in ("PRO", "ZeroGPU", "subscri", "payment")):
        return PlaygroundError(
            "The account's plan does not allow this Space or its hardware. --static is free. The Hub says: {why}",
            why=why,
        )
    if status == 403:
        return PlaygroundError(
            "Your token may not write to {name}. Check the owner and the token's permissions. The Hub says: {why}",
            name=space,
            why=why,
        )
    if status == 412:
        return PlaygroundError("{name} changed meanwhile. Run the command again.", name=space)
    return PlaygroundError("The Hub answered {status}: {why}", status=status, why=why)
