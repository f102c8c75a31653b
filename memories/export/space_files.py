"""What a Space is made of. A file is sent only if it is on the allow-list, and holds no key."""

import os
import re
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from huggingface_hub import SpaceCard, get_token
from yaml import YAMLError

from memories.errors import PlaygroundError
from memories.export.docs_html import docs_folder

Files = dict[str, bytes]

ZERO_GPU = "zero-a10g"  # the Hub's name for it, whichever GPU is behind it
ZERO_GPU_PYTHON = "3.12"  # its other one, 3.10, is too old for this package
PACKAGE = Path(__file__).resolve().parents[1]
_TOP_FILES = ("app.py", "requirements.txt", "README.md")
_DATA = re.compile(
    r"(scenarios|translations)/.+\.yaml|standins/[^/]+\.[ct]sv|ui/static/[^/]+\.(js|css|png)"
)
_NEVER = re.compile(r"\..*|__pycache__|tests?|test_.*\.py|conftest\.py")
_KEY = re.compile(
    rb"(?<![\w-])(?:hf_[A-Za-z0-9]{30}|hf_(?:oauth|jwt)_[\w.-]{30}|sk-(?=[\w-]*\d)[\w-]{24}|gsk_\w{40}"
    rb"|gh[pousr]_\w{36}|github_pat_\w{30}|AKIA[A-Z0-9]{16}|AIza[\w-]{35}|xox[abp]-[\w-]{20})"
    rb"|-{5}BEGIN [A-Z ]*PRIVATE KEY"
    rb"|\b(?:rediss?|mongodb(?:\+srv)?)://[^\s:/@]*:[^\s/@<{$]{12,}@"
)


def app_files(hardware: str | None) -> Files:
    top = _top_files()
    docs = docs_folder(PACKAGE)
    paths = (
        top
        | {f"memories/{name}": PACKAGE / name for name in _walk(PACKAGE) if _is_ours(name)}
        | {f"docs/{name}": docs / name for name in _walk(docs) if re.fullmatch(r"[^/]+\.md", name)}
    )
    files = {name: path.read_bytes() for name, path in paths.items()}
    return files | {"README.md": _card(files["README.md"].decode(), hardware).encode()}


def site_files(space: str, playground: str | None) -> Files:
    from memories.export.static_site import LOCAL, write_site

    address = f"https://{re.sub('[^a-z0-9]+', '-', space.lower())}.static.hf.space"
    with tempfile.TemporaryDirectory() as folder:
        write_site(Path(folder), playground or LOCAL, address)
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def refuse_keys(files: Files) -> None:
    """Looks for the well-known shapes, and for the very keys that this machine has."""
    secret = re.compile("(KEY|TOKEN|SECRET|PASSWORD)$")
    values = [get_token(), *(value for name, value in os.environ.items() if secret.search(name))]
    known = [os.fsencode(value) for value in values if value and len(value) >= 16]
    for name, content in files.items():
        shaped = _KEY.search(content)
        position = max([shaped.start() if shaped else -1, *map(content.find, known)])
        if position >= 0:
            raise PlaygroundError(
                "Line {line} of {file} seems to hold a key, so nothing was sent. Move it to the Space's secrets.",
                line=content.count(b"\n", 0, position) + 1,
                file=name,
            )


def _top_files() -> dict[str, Path]:
    """A clone has them beside the package. An installation has them in its `share` folder."""
    if (PACKAGE / "docs").is_dir():
        installed = metadata.distributions(name="memory-playground", path=[str(PACKAGE.parent)])
        recorded = [file for each in installed for file in each.files or []]
        found = {file.name: Path(file.locate()) for file in recorded if "share" in file.parts}
    else:
        found = {name: PACKAGE.parent / name for name in _TOP_FILES}
    for name in _TOP_FILES:
        if name not in found or found[name].is_symlink() or not found[name].is_file():
            raise PlaygroundError(
                "A Space needs {file}, which is missing here or is a link. Deploy from a clone of the repository.",
                file=name,
            )
    return {name: found[name] for name in _TOP_FILES}


def _walk(folder: Path, prefix: str = "") -> Iterator[str]:
    for path in [] if folder.is_symlink() else sorted(folder.glob("*")):
        if path.is_symlink() or _NEVER.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from _walk(path, f"{prefix}{path.name}/")
        elif path.is_file():
            yield prefix + path.name


def _is_ours(name: str) -> bool:
    """Code counts only inside packages, which leaves out an environment that was made in here."""
    if not name.endswith(".py"):
        return bool(_DATA.fullmatch(name))
    return all((PACKAGE / folder / "__init__.py").is_file() for folder in Path(name).parents)


def _card(readme: str, hardware: str | None) -> str:
    """The README's front matter alone, since its pictures and most of its links are not sent."""
    try:
        card = SpaceCard(readme.replace("\r\n", "\n")).data
    except (ValueError, YAMLError):
        card = None
    if not card or card.get("sdk") != "gradio":
        raise PlaygroundError("README.md must start with a Gradio Space's front matter.")
    if hardware == ZERO_GPU:
        card["python_version"] = ZERO_GPU_PYTHON
    return f"---\n{card.to_yaml()}\n---\n\nUploaded by `memories deploy`. The manual is in [docs](docs).\n"
