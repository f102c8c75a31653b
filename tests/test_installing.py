"""Installed outside the checkout: from a wheel, from a git URL, and as Spaces does it."""

import json
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from importlib.metadata import version

import pytest
from huggingface_hub import SpaceCard

from memories.settings import DEFAULT_MODEL
from tests.benchmarks.classroom import Visitor
from tests.server import Server
from tests.support import ROOT


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    copy = tmp_path / "repository"
    shutil.copytree(
        ROOT / "memories", copy / "memories", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(ROOT / "docs", copy / "docs")
    for name in ("app.py", "pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


def environment(folder, borrowing):
    """A new environment. Borrowing the dependencies saves installing torch again."""
    run(sys.executable, "-m", "venv", folder)
    if borrowing:
        [packages] = folder.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


def fetched(url):
    with urllib.request.urlopen(url) as response:
        return response.read().decode()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_compare_and_serve_work_outside_the_checkout(repository, tmp_path, source):
    programs = environment(tmp_path / "venv", borrowing=True)
    if source == "wheel":
        run(programs / "pip", "wheel", "--no-deps", "-w", tmp_path, repository)
        [package] = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *step, cwd=repository)
        package = f"git+{repository.as_uri()}"
    run(programs / "pip", "install", "--no-deps", "--ignore-installed", package)
    shutil.rmtree(repository)

    where = run(
        programs / "python", "-c", "import memories; print(memories.__file__)", cwd=tmp_path
    )
    assert where.startswith(str(tmp_path))
    arguments = ["compare", "name-and-pet", "--memory", "summary", "--json", "--language", "zh"]
    assert json.loads(run(programs / "memories", *arguments, cwd=tmp_path))["lanes"][0]["facts"]
    with Server(tmp_path, "serve", command=[programs / "memories"], cwd=tmp_path) as server:
        Visitor(server).http.close()
        assert "export async function start" in fetched(server.url + "playground/main.js")


def test_the_readme_describes_a_space():
    card = SpaceCard.load(ROOT / "README.md").data
    assert (card.sdk, card.app_file, card.python_version) == ("gradio", "app.py", "3.12")
    assert card.sdk_version.split(".")[0] == version("gradio").split(".")[0]
    assert len(card["short_description"]) <= 60
    assert card["preload_from_hub"][0].split()[0] == DEFAULT_MODEL


def test_it_installs_and_starts_as_a_space_does_and_needs_no_network(repository, tmp_path, counter):
    from memories.models.embedder import default_embedder

    default_embedder().start().result()  # stands for preload_from_hub
    programs = environment(tmp_path / "venv", borrowing=False)
    shutil.copy(
        repository / "requirements.txt", tmp_path
    )  # it is installed before the rest is there
    gradio = f"gradio[oauth,mcp]=={SpaceCard.load(ROOT / 'README.md').data.sdk_version}"
    # uv links the packages from its cache, where pip would unpack gigabytes of torch again.
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", programs / "python"]
    run(*install, "-r", "requirements.txt", gradio, cwd=tmp_path)
    space = {"SPACE_ID": "someone/playground", "SYSTEM": "spaces", "HF_HUB_OFFLINE": "1"}
    with Server(
        tmp_path, command=[programs / "python", "app.py"], cwd=repository, **space
    ) as server:
        visitor = Visitor(server)  # fails if any lane does
        assert len(visitor.turns) == 12
        with visitor.http, pytest.raises(AssertionError, match="listed endpoints"):
            visitor.act("connect", provider="other", base_url=server.url, name="m")
    shutil.rmtree(tmp_path / "venv")
