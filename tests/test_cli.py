import json

import pytest

from memories.cli import main
from tests.mock_endpoint import KEY

SCENARIO = """
turns:
  - user: I'm Priya, my order is 48213.
    assistant: Thanks, I have it open.
  - user: Deliver on Monday.
  - user: Make that Thursday.
facts:
  - {question: "What is my order number?", answer: 48213}
  - {question: "Which day is delivery?", answer: Thursday, turn: 3, outdated: [Monday]}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "late").write_text(SCENARIO)
    return str(tmp_path / "late")


def test_json_has_the_documented_shape(file, capsys):
    assert main(["compare", file, "--json", "--memory", "Window: k=2", "--memory", "summary"]) == 0
    printed = json.loads(capsys.readouterr().out)
    window, summary = printed["lanes"]
    assert printed["turns"][1] == {"user": "Deliver on Monday.", "assistant": None}
    assert window["memory"] == "Window: k=2"
    first = {
        "turn": 1,
        "memory_tokens": 0,
        "upkeep_tokens": 0,
        "summary": None,
        "reply": "Thanks, I have it open.",
    }
    assert first.items() <= window["steps"][0].items()
    assert [(f["state"], f["answer"]) for f in window["facts"]] == [
        ("lost", None),
        ("kept", "Make that Thursday."),
    ]
    assert "48213" in summary["steps"][0]["summary"]
    assert summary["facts"][0]["state"] == "summarized"


def test_the_table_and_the_sweep_are_readable(file, capsys):
    assert main(["compare", file, "--memory", "window:k=1"]) == main(["sweep", file]) == 0
    printed = capsys.readouterr().out
    assert "1/2" in printed
    assert "The cheapest that holds 2 of 2 facts: " in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--memory", "windo"], "no memory named"),
        (["--memory", "window:k=-1"], "at least 0"),
        (["--memory", "buffer:max_tokens=5"], "no setting max_tokens"),
        (["--chat", "2"], "holds 1 conversation"),
        (["--model", "m"], "OPENAI_API_KEY"),
        (["--memory", "none", "--html", "/no/such/folder/out.html"], "No such file"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(file, capsys, arguments, cause):
    assert main(["compare", file, *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_model_is_used_only_when_named(file, mock, capsys, set_env):
    set_env("OPENAI_API_KEY", KEY)
    assert (
        main(["compare", file, "--memory", "buffer", "--model", "m", "--base-url", mock.url]) == 0
    )
    assert "about 2 calls" in capsys.readouterr().err
    assert mock.keys == [KEY, KEY]
    mock.key = "another"
    assert (
        main(["compare", file, "--memory", "buffer", "--model", "m", "--base-url", mock.url]) == 1
    )
    assert "refused the key" in capsys.readouterr().err


def test_reply_length_and_effort_reach_the_model(file, mock, set_env):
    set_env("OPENAI_API_KEY", KEY)
    model = ["--model", "m", "--base-url", mock.url, "--reply-tokens", "50", "--effort", "none"]
    assert main(["compare", file, "--memory", "buffer", *model]) == 0
    assert {(sent["max_tokens"], sent["reasoning_effort"]) for sent in mock.requests} == {
        (50, "none")
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--effort", "low"], "--effort needs --model"),
        (["--reply-tokens", "0"], "--reply-tokens needs --model"),
        (["--model", "m", "--reply-tokens", "0"], "from 1 to"),
        (["--model", "m", "--effort", "lots"], "none, minimal, low"),
    ],
)
def test_bad_model_options_are_refused_before_any_call(file, mock, capsys, options, cause):
    address = ["--base-url", mock.url] if "--model" in options else []
    assert main(["compare", file, *options, *address]) == 2
    assert cause in capsys.readouterr().err
    assert not mock.requests
