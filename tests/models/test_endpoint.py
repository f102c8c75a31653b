import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from memories.comparison import Assistant, Comparison
from memories.conversation import Conversation, ModelChoice, ToolCall, Turn
from memories.errors import ModelError
from memories.export import results
from memories.formats import read_chat, scenario
from memories.models.endpoint import Endpoint
from memories.strategies import REGISTRY
from tests.mock_endpoint import KEY, chunks, is_summary
from tests.support import eventually, free_port, listening

MODEL = ModelChoice("mock")
HELLO = [{"role": "user", "content": "Hello"}]


def compare(mock, turns, *lanes, **more):
    assistant = Assistant(model=MODEL, endpoint=Endpoint(mock.url, KEY))
    return Comparison(Conversation(tuple(turns), lanes=lanes, model=MODEL, **more), assistant)


def test_a_reply_streams_and_reports_its_usage(mock):
    mock.answer, seen = lambda _: "one two three", []
    done = Endpoint(mock.url, KEY).complete(MODEL, HELLO, on_text=seen.append)
    assert (done.text, done.usage) == ("one two three", (777, 5))
    assert {"one", "one two"} <= set(seen)
    assert mock.requests[0]["max_tokens"] == 400
    assert "max_completion_tokens" not in mock.requests[0]


def test_the_environments_key_is_never_sent_to_another_address(mock, set_env):
    set_env("OPENAI_API_KEY", "sk-from-the-environment")
    mock.key = None
    Endpoint(mock.url).complete(MODEL, HELLO)
    assert mock.keys == ["none"]


@pytest.mark.parametrize(
    ("answer", "words", "calls"),
    [
        ((401, f"bad key {KEY}"), "refused the key", 1),
        ((429, "slow down"), "too many requests", 3),
        ((400, "This model's maximum context length is 8 tokens"), "context window", 1),
        ((404, "no"), "has no model", 1),
        ((500, f"oops {KEY}"), "oops [key]", 3),
        ("half a BREAK", "broke off", 1),
        ("<think>never closed", "no text", 1),
    ],
)
def test_failures_come_in_plain_words_and_without_the_key(mock, answer, words, calls):
    mock.answer = lambda _: answer
    with pytest.raises(ModelError) as caught:
        Endpoint(mock.url, KEY).complete(MODEL, HELLO)
    assert words in str(caught.value)
    assert KEY not in str(caught.value)
    assert len(mock.requests) == calls


def test_a_silent_endpoint_times_out(mock):
    mock.answer = lambda _: "HOLD"
    with pytest.raises(ModelError, match="did not answer"):
        Endpoint(mock.url, KEY, timeout=0.2).complete(MODEL, HELLO)
    assert len(mock.requests) <= 1  # a retry would make the stated time untrue


def test_an_address_with_no_server_is_named_as_such():
    with pytest.raises(ModelError, match="could not be reached"):
        Endpoint(f"http://127.0.0.1:{free_port()}/v1").complete(MODEL, HELLO)


def test_a_wrong_key_is_not_tried_for_every_turn_of_a_long_replay(mock):
    mock.key = "another"
    [lane] = compare(mock, [Turn(f"Line {n}") for n in range(60)], "window:k=1").run().lanes
    assert all(step.error for step in lane.steps)
    assert len(mock.requests) < 10


@pytest.mark.parametrize("thought", ["<think>secret</think> Hi", "secret</think>Hi"])
def test_thinking_is_never_stored_or_summarized(mock, thought):
    mock.answer = lambda _: thought
    [lane] = compare(mock, [Turn("One"), Turn("Two")], "summary_window:k=1").run().lanes
    assert (lane.steps[-1].turn.assistant, lane.steps[-1].after.summary) == ("Hi", "Hi")
    assert "secret" not in str(mock.requests)


def test_lanes_call_together_and_identical_prompts_go_once(mock):
    together = threading.Barrier(3, timeout=30)  # passes only if three calls are open at once
    mock.answer = lambda _: f"Reply {together.wait()}"
    turns = [Turn("A", "a"), Turn("B", "b"), Turn("C")]
    lanes = compare(mock, turns, "none", "window:k=1", "buffer", "window:k=5").run().lanes
    assert len(mock.requests) == 3
    assert lanes[2].steps[-1].turn == lanes[3].steps[-1].turn


def test_summarizing_does_not_hold_up_the_reply(mock):
    mock.answer = lambda body: "HOLD notes" if is_summary(body) else "The reply"
    comparison = compare(mock, [Turn("Hello")], "summary")
    worker = threading.Thread(target=comparison.run)
    worker.start()
    eventually(lambda: len(mock.requests) == 2)
    assert comparison.lanes[0].streaming == (1, "The reply")
    mock.release.set()
    worker.join()


def test_no_memory_builds_a_prompt_that_a_strict_endpoint_refuses(mock):
    looked_up = ToolCall.of("find", {"id": 7}, "shipped " * 20)
    turns = [
        Turn("My name is Ada. Where is it?", "On its way.", tools=(looked_up, looked_up)),
        Turn("And the other?", tools=(ToolCall.of("find", "not json"),)),
        Turn("What is my name?"),
    ]
    for name, strategy in list(REGISTRY.items()):
        limits = (
            ["max_tokens=45", "max_tokens=400"] if "max_tokens" in strategy.checked({}) else [""]
        )
        if strategy.__module__.startswith("memories."):
            lanes = [f"{name}:{limit}" for limit in limits]
            for lane in compare(mock, turns, *lanes, system="Be kind.", greeting="Hi!").run().lanes:
                assert [lane.crash, *(step.error for step in lane.steps)] == [None] * 4


def test_the_tool_loop_fails_in_the_lane_that_lost_the_city(mock):
    def answer(body):
        last = body["messages"][-1]
        if last["role"] == "tool":
            return last["content"]
        return {"city": "Oslo", "day": "tomorrow"} if "Oslo" in str(body["messages"]) else "Where?"

    mock.answer = answer
    turns = [
        Turn("Weather in Oslo?", "Snow."),
        Turn("Thanks", "Welcome."),
        Turn("And the day after?"),
    ]
    whole, short = compare(mock, turns, "buffer", "window:k=1", toolkit="weather").run().lanes
    assert "cloudy" in whole.steps[-1].turn.assistant
    assert whole.steps[-1].total_tokens > 2 * whole.steps[-1].prompt_tokens
    assert (short.steps[-1].turn.assistant, short.steps[-1].turn.tools) == ("Where?", ())


def test_a_models_own_tool_results_are_memory_too(mock):
    mock.answer = lambda body: (
        "Done." if len(body["messages"]) > 5 else {"city": "Oslo", "day": "today"}
    )
    [lane] = compare(mock, [Turn("Weather?")], "clear_tools:keep=1", toolkit="weather").run().lanes
    sent = [each["content"] for each in mock.requests[-1]["messages"] if each["role"] == "tool"]
    assert sent[:2] == ["[cleared]"] * 2 and "Oslo" in sent[2]
    assert len(lane.steps[0].calls) == 4


@pytest.mark.parametrize("cached", [0, 640])
def test_a_providers_own_cached_count_is_shown_and_saved(mock, cached):
    usage = {
        "prompt_tokens": 777,
        "completion_tokens": 5,
        "prompt_tokens_details": {"cached_tokens": cached},
    }
    mock.answer = lambda _: chunks({"content": "Hello."}, usage=usage)
    comparison = compare(mock, [Turn("Hi")], "buffer").run()
    assert (
        json.loads(results.as_json(comparison))["lanes"][0]["steps"][0]["provider_cached_tokens"]
        == cached
    )
    written = scenario.write(comparison.conversation, comparison.assistant.saved_answers.entries())
    [saved] = read_chat(written.encode()).saved_answers.values()
    assert saved.completion.usage == (777, 5, cached)


def test_the_tool_loop_stops_after_five_steps_and_reports_bad_arguments(mock):
    mock.answer = lambda _: {"day": "someday"}
    [lane] = compare(mock, [Turn("Weather?")], "buffer", toolkit="weather").run().lanes
    assert len(mock.requests) == 5
    assert "city" in mock.requests[1]["messages"][-1]["content"]
    assert "5 steps" in str(lane.steps[0].error)


def test_a_real_server_replies_and_summarizes(tmp_path):
    name, port = "HuggingFaceTB/SmolLM2-135M-Instruct", free_port()
    command = [Path(sys.executable).with_name("transformers"), "serve", name, "--device", "cpu"]
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)], stdout=log, stderr=log
        )
    try:
        eventually(lambda: listening(port) or server.poll() is not None, 240)
        model = ModelChoice(name, 0, 16)
        assistant = Assistant(model=model, endpoint=Endpoint(f"http://127.0.0.1:{port}/v1"))
        turns = (Turn("My name is Priya.", "Hello."), Turn("What is my name?"))
        conversation = Conversation(turns, lanes=("buffer", "summary:max_tokens=20"))
        buffer, summary = Comparison(conversation, assistant).run().lanes
    finally:
        server.kill()
        server.wait()
    *errors, last = [step.error for step in buffer.steps + summary.steps]
    assert errors == [None] * 3
    # So small a model may never stop. That is reported, and the first summary stays.
    assert last is None or "cut off" in str(last)
    assert buffer.steps[-1].reply.text
    assert buffer.steps[-1].reply.usage[0] > buffer.steps[-1].prompt_tokens
    assert 0 < summary.steps[-1].after.tokens <= 20
