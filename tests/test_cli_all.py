"""`--all`, `--min-recall` and the prices."""

import csv
import io
import json
from fractions import Fraction
from unittest.mock import patch

import pytest

from memories.cli import main
from memories.strategies import REGISTRY, Buffer
from tests.agent_logs import UNREADABLE, log, write
from tests.mock_endpoint import KEY

LANES = ["--memory", "buffer", "--memory", "window:k=2", "--memory", "clear_tools:keep=1"]
RATIOS = {"saving", "median_seconds", "p99_seconds"}


@pytest.fixture
def file(tmp_path):
    return str(write(tmp_path, [log(seed) for seed in range(5)]))


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code, printed = main(arguments), capsys.readouterr()
        return code, json.loads(printed.out) if "--json" in arguments else printed.out, printed.err

    return run


def test_totals_are_the_sums_of_the_chats_and_point_at_a_real_miss(file, run):
    options = [*LANES, "--json", "--prices", "gpt-4o"]
    _, whole, _ = run("compare", file, "--all", *options)
    chats = [run("compare", file, "--chat", str(n), *options)[1]["lanes"] for n in range(1, 6)]
    assert whole["chats"] == 5
    for at, lane in enumerate(whole["lanes"]):
        scores = [chat[at]["score"] for chat in chats]
        assert lane["score"].keys() == scores[0].keys()
        for key in scores[0].keys() - RATIOS:
            assert lane["score"][key] == pytest.approx(sum(score[key] for score in scores)), key
        saving = 1 - lane["score"]["billed_tokens"] / whole["lanes"][0]["score"]["billed_tokens"]
        assert lane["score"]["saving"] == pytest.approx(saving, abs=0.001)
        missed = sorted((s["needs"] - s["needs_met"] for s in scores), reverse=True)
        assert [each["missed"] for each in lane["worst"]] == [count for count in missed if count]
        for worst in lane["worst"]:
            unmet = [need for need in chats[worst["chat"] - 1][at]["needs"] if not need["met"]]
            assert (worst["turn"], worst["call"]) in [(n["turn"], n["call"]) for n in unmet]
    assert whole["lanes"][1]["worst"]


def test_agent_logs_get_agent_lanes_and_end_in_a_line_that_runs(file, run):
    code, printed, _ = run("compare", file, "--all")
    assert code == 0
    assert "digest" in printed
    namespace = {}
    exec("\n".join(line.strip() for line in printed.splitlines()[-2:]), namespace)
    assert "MemoryMiddleware" in namespace
    assert "digest" in [lane["memory"] for lane in run("compare", file, "--json")[1]["lanes"]]


@pytest.mark.parametrize("scope", [["--all"], ["--chat", "1"]])
def test_the_check_fails_just_above_a_lanes_recall_and_names_it(file, run, scope):
    score = run("compare", file, *scope, *LANES[:4], "--json")[1]["lanes"][1]["score"]
    under = 1000 * score["needs_met"] // score["needs"]
    assert run("compare", file, *scope, *LANES[:4], "--min-recall", f"{under / 10}%")[0] == 0
    code, _, said = run(
        "compare", file, *scope, *LANES[:4], "--min-recall", str((under + 1) / 1000)
    )
    assert code == 1
    assert "window:k=2 has a recall of" in said
    assert "buffer has" not in said


@pytest.mark.parametrize("command", [["compare", "--memory", "buffer"], ["sweep"]])
@pytest.mark.parametrize("scope", [["--all"], []])
def test_a_check_with_nothing_to_measure_fails(tmp_path, run, command, scope):
    chat = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}]
    file = str(write(tmp_path, [{"messages": chat}]))
    assert run(*command, file, *scope)[0] == 0
    code, _, said = run(*command, file, *scope, "--min-recall", "0")
    assert code == 1
    assert "no facts" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *((["--min-recall=" + text], "such as 0.95") for text in ("95", "101%", "-1", "nan", "")),
        (["--chat", "1"], "not both"),
        (["--prices", "no-such-model"], "No prices"),
        (["--memory", "windo"], "no memory named"),
    ],
)
def test_bad_options_exit_2(file, run, options, cause):
    code, _, said = run("compare", file, "--all", *options)
    assert code == 2
    assert cause in said


def test_a_chat_that_cannot_be_read_is_named_and_the_rest_count(tmp_path, run):
    file = str(write(tmp_path, [UNREADABLE, log(1), log(2)]))
    code, printed, said = run("compare", file, "--all", "--json")
    assert (code, printed["chats"], printed["skipped"][0]["chat"]) == (0, 2, 1)
    assert "Chat 1 is left out" in said
    rows = csv.DictReader(io.StringIO(run("compare", file, "--all", "--csv", *LANES[:2])[1][1:]))
    assert [(row["chat"], row["memory"]) for row in rows] == [("2", "buffer"), ("3", "buffer")]
    assert run("compare", str(write(tmp_path, [UNREADABLE] * 2)), "--all")[0] == 2


def test_a_lane_that_crashes_fails_the_run_and_is_never_recommended(file, run):
    with patch.dict(REGISTRY):

        class Fragile(Buffer):
            name = "fragile"

            def save(self, turn):
                assert "customer_3" not in turn.user
                super().save(turn)

        code, printed, said = run("compare", file, "--all", "--json", "--memory", "fragile", *LANES)
    assert (code, printed["lanes"][0]["chats"], printed["best"]) == (1, 4, "buffer")
    assert "fragile: Chat 4" in said


def test_masking_reaches_the_results_and_the_line_to_paste(tmp_path, run):
    file = str(write(tmp_path, [log(seed, "Mail sam@example.com.") for seed in range(3)]))
    assert "sam@example.com" in str(run("compare", file, "--all", "--json", *LANES)[1])
    printed = run("compare", file, "--all", "--json", "--redact", *LANES)[1]
    assert "sam@example.com" not in str(printed)
    assert printed["middleware"].endswith(", redact=True)")


def test_caching_can_be_turned_off(file, run):
    cached, plain = (
        run("compare", file, "--all", "--json", *LANES[:2], *more)[1]["lanes"][0]["score"]
        for more in ([], ["--no-caching"])
    )
    assert cached["billed_tokens"] < plain["billed_tokens"] == plain["total_tokens"]


def test_a_model_summarizes_every_chat_after_one_estimate(file, run, mock, set_env):
    set_env("OPENAI_API_KEY", KEY)
    model = ["--model", "m", "--base-url", mock.url]
    code, printed, said = run("compare", file, "--all", "--json", "--memory", "summary", *model)
    assert (code, printed["model"]) == (0, "m")
    assert said.count("This takes") == 1
    assert f"about {len(mock.requests)} calls" in said


@pytest.mark.parametrize("bar", [None, "0.6", "0.95"])
def test_dropping_settings_early_never_changes_the_winner(tmp_path, run, bar):
    file = str(write(tmp_path, [log(seed) for seed in range(4)]))
    quick = {name: REGISTRY[name] for name in ("buffer", "window", "clear_tools", "summary_buffer")}
    with patch.dict(REGISTRY, quick, clear=True):
        options = ["--all", "--json", "--no-caching", *(["--min-recall", bar] if bar else [])]
        code, swept, _ = run("sweep", file, *options)
        specs = [each["memory"] for each in swept["lanes"] + swept["dropped"]]
        scores = {
            m: run("compare", file, *options, "--memory", m)[1]["lanes"][0]["score"] for m in specs
        }
    enough = [s for s in scores.values() if s["needs_met"] >= Fraction(bar or 1) * s["needs"]]
    assert code == 0
    assert swept["dropped"]
    assert scores[swept["best"]] in enough
    assert scores[swept["best"]]["billed_tokens"] == min(s["billed_tokens"] for s in enough)


def test_a_sweep_exits_1_when_nothing_reaches_the_bar(tmp_path, run):
    file = tmp_path / "tight.yaml"  # the buffer would go over its budget
    file.write_text("budget: 1\nturns: [I am Ada., Hi]\nfacts: [{question: Who, answer: Ada}]")
    with patch.dict(REGISTRY, {name: REGISTRY[name] for name in ("none", "buffer")}, clear=True):
        code, printed, said = run("sweep", str(file), "--all", "--json", "--min-recall", "0.99")
    assert (code, printed["best"]) == (1, None)
    assert "The closest is none" in said
