import io
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from memories.export import space_files, static_site
from tests.spaces.mock_hub import TOKEN, Space
from tests.support import ROOT, free_port

NAME = "ada/playground"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the repository, which `deploy` takes for its own."""
    copy = tmp_path / "clone"
    for folder in ("memories", "docs"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("app.py", "pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(ROOT / name, copy)
    monkeypatch.setattr(space_files, "PACKAGE", copy / "memories")
    return copy


def test_a_new_space_is_on_zerogpu_with_sign_in_and_has_exactly_what_was_listed(hub, capsys):
    assert hub.deploy(NAME, "--yes") == 0
    space, lines = hub.spaces[NAME], capsys.readouterr().out.splitlines()
    assert (space.sdk, space.hardware, space.private) == ("gradio", "zero-a10g", False)
    assert (space.card["python_version"], space.card["app_file"]) == ("3.12", "app.py")
    assert (space.card["hf_oauth"], space.card["hf_oauth_scopes"]) == (True, ["inference-api"])
    listed = {line.split()[1]: line.split()[0] for line in lines if line.startswith(" ")}
    del space.files[".gitattributes"]
    assert listed == {name: f"{len(content):,}" for name, content in space.files.items()}


def test_all_of_the_product_is_sent_and_nothing_that_lies_beside_it(hub, clone):
    files = [path for top in ("memories", "docs") for path in (clone / top).rglob("*.*")]
    product = {path.relative_to(clone).as_posix(): path.read_bytes() for path in files}
    del product["memories/py.typed"]
    strays = """.env saved.db .venv/lib/a.py tests/test_a.py .git/config notes.md docs/.draft.md
        docs/chat.json memories/.env memories/saved.db memories/store/chat.jsonl memories/secrets.yaml
        memories/__pycache__/a.py memories/venv/lib/a/__init__.py memories/tests/__init__.py
        memories/test_a.py memories/scenarios/.hidden.yaml memories/ui/static/key.pem"""
    for name in strays.split():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_text("private")
    (clone / "memories/linked.py").symlink_to(clone / ".env")
    (clone / "docs/linked.md").symlink_to(clone / ".env")
    (clone / "memories/linked").symlink_to(clone / "memories/tests")
    assert hub.deploy(NAME, "--yes", "--private") == 0
    sent = hub.spaces[NAME].files
    top = {".gitattributes", "README.md", "app.py", "requirements.txt", "deployed-files.txt"}
    assert {name: sent[name] for name in sent.keys() - top} == product
    assert hub.spaces[NAME].private


def test_a_key_in_a_file_stops_it_and_is_not_printed(hub, clone, capsys, monkeypatch):
    monkeypatch.setenv("ACME_API_KEY", "of no known shape at all")
    shaped = ["sk-proj-" + "a1" * 20, "hf_" + "x" * 34, "-----BEGIN RSA PRIVATE KEY-----"]
    for key in [*shaped, "redis://:0123456789abcdef@db", "of no known shape at all"]:
        (clone / "app.py").write_text(f'import os\nos.environ["A"] = "{key}"\n')
        assert hub.deploy(NAME, "--yes") == 2
        printed = "".join(capsys.readouterr())
        assert "Line 2 of app.py" in printed and key not in printed
    assert hub.writes == []


@pytest.mark.parametrize(
    ("typed", "options", "status"),
    [("n\n", [], 1), ("", [], 2), ("y\n", ["--dry-run", "--yes"], 0)],
)
def test_nothing_is_sent_without_a_yes(hub, monkeypatch, typed, options, status):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert (hub.deploy(NAME, *options), hub.writes) == (status, [])


def test_a_dry_run_needs_no_token_but_an_upload_does(hub, monkeypatch, capsys):
    monkeypatch.delenv("HF_TOKEN")
    assert (hub.deploy(NAME, "--dry-run"), hub.deploy(NAME, "--yes")) == (0, 2)
    printed = capsys.readouterr()
    assert "app.py" in printed.out and "no Hugging Face token" in printed.err


def test_an_update_removes_only_its_own_leftovers_and_keeps_the_hardware(hub, clone, monkeypatch):
    hub.is_pro = True
    (clone / "memories/old.py").touch()
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert hub.deploy(NAME, "--hardware", "cpu-upgrade") == 0
    space = hub.spaces[NAME]
    space.files["memories/added_on_the_hub.py"] = b""
    before = set(space.files)
    (clone / "memories/old.py").unlink()
    readme = clone / "README.md"
    readme.write_text(readme.read_text("utf-8").replace('"3.12"', '"3.13"'), "utf-8")
    assert hub.deploy(NAME, "--yes") == 0
    assert before - set(space.files) == {"memories/old.py"}
    assert (space.hardware, space.card["python_version"]) == ("cpu-upgrade", "3.13")
    assert hub.deploy(NAME, "--yes", "--hardware", "zero-a10g") == 0
    assert (space.hardware, space.card["python_version"]) == ("zero-a10g", "3.12")


def test_another_app_is_written_over_only_on_request(hub, capsys):
    space = hub.spaces[NAME] = Space("gradio", files={"app.py": b"theirs", "data.csv": b"kept"})
    assert (hub.deploy(NAME, "--yes"), hub.writes) == (2, [])
    assert "is not a playground" in capsys.readouterr().err
    assert hub.deploy(NAME, "--yes", "--replace") == 0
    assert "did not upload: app.py" in capsys.readouterr().out
    assert space.files["data.csv"] == b"kept"


def test_private_is_refused_for_a_space_that_is_already_public(hub, capsys):
    space = hub.spaces[NAME] = Space("gradio", "zero-a10g")
    assert (hub.deploy(NAME, "--yes", "--private"), hub.writes) == (2, [])
    assert "is public" in capsys.readouterr().err
    space.private = True
    assert hub.deploy(NAME, "--yes", "--private") == 0


def test_a_change_on_the_hub_while_it_asks_is_not_written_over(hub, monkeypatch, capsys):
    space = hub.spaces[NAME] = Space("gradio")
    monkeypatch.setattr("builtins.input", lambda _: space.files.update({"app.py": b"new"}) or "y")
    assert (hub.deploy(NAME), space.files["app.py"]) == (2, b"new")
    assert "changed meanwhile" in capsys.readouterr().err


def test_the_site_takes_the_apps_place_only_on_request(counter, hub, monkeypatch, capsys):
    # Playing every scenario and lesson would be slow.
    first = static_site.scenarios.names()[0]
    monkeypatch.setattr(static_site.scenarios, "names", lambda: [first])
    monkeypatch.setattr(static_site.scenarios, "merged_lessons", dict)
    monkeypatch.setattr(static_site.lessons, "bundled", lambda _: {})
    monkeypatch.setattr(static_site, "_played", lambda comparison: comparison)
    assert (hub.deploy(NAME, "--yes"), hub.deploy(NAME, "--yes", "--static")) == (0, 2)
    assert "is a gradio Space" in capsys.readouterr().err
    assert hub.deploy(NAME, "--yes", "--static", "--replace") == 0
    assert hub.deploy("ada/site", "--yes", "--static") == 0
    replaced, new = hub.spaces[NAME], hub.spaces["ada/site"]
    assert (replaced.sdk, new.sdk, new.hardware) == ("static", "static", None)
    assert replaced.files.keys() == new.files.keys() >= {"index.html", f"{first}.zh.html"}
    assert b"https://ada-site.static.hf.space/preview.png" in new.files["index.html"]


@pytest.mark.parametrize(
    ("arguments", "token", "cause"),
    [
        (["playground"], TOKEN, "OWNER/NAME"),
        (["ada/my space"], TOKEN, "OWNER/NAME"),
        ([NAME, "--hardware", "fast"], TOKEN, "cpu-basic"),
        ([NAME], "hf_revoked", "does not accept your token"),
        (["grace/playground"], TOKEN, "may not write to grace/playground"),
        ([NAME, "--hardware", "cpu-basic"], TOKEN, "plan does not allow"),
    ],
)
def test_a_refusal_names_its_cause(hub, monkeypatch, capsys, arguments, token, cause):
    monkeypatch.setenv("HF_TOKEN", token)
    assert (hub.deploy(*arguments, "--yes"), hub.spaces) == (2, {})
    assert cause in capsys.readouterr().err


def test_a_hub_that_is_down_is_named(hub, monkeypatch, capsys):
    hub.url = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", hub.url)
    assert hub.deploy(NAME, "--yes") == 2
    assert "cannot be reached" in capsys.readouterr().err


def test_an_installed_package_sends_the_same_files_as_a_clone(clone, tmp_path, hub):
    assert hub.deploy("ada/cloned", "--yes") == 0
    prefix = tmp_path / "prefix"
    install = ["pip", "install", "--no-deps", "--python", sys.executable, "--prefix", prefix]
    subprocess.run([sys.executable, "-m", "uv", *install, clone], check=True)
    shutil.rmtree(clone)
    packages = sysconfig.get_path("purelib", "venv", {"base": prefix})

    def deploy():
        assert os.environ["HF_ENDPOINT"] == hub.url
        changed = {"PYTHONPATH": packages, "HF_HUB_DISABLE_XET": "1", "HF_HUB_OFFLINE": "0"}
        command = [sys.executable, "-m", "memories", "deploy", NAME, "--yes"]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | changed, capture_output=True)

    assert deploy().stderr == b""
    assert hub.spaces[NAME].files == hub.spaces["ada/cloned"].files
    shutil.rmtree(prefix / "share")
    assert b"Deploy from a clone" in deploy().stderr
