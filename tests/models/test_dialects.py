"""Each mock refuses what a real provider is documented or reported to refuse."""

import json
from dataclasses import replace

import pytest

from memories.conversation import ModelChoice, ToolCall, Turn
from memories.errors import ModelError
from memories.models.completion import Completion
from memories.models.endpoint import PROVIDERS, Endpoint, follow_up
from memories.models.endpoint.chat_model import profile_of
from memories.standins import weather_tool
from tests.mock_endpoint import KEY, chunks, events

HELLO = [{"role": "user", "content": "Hello"}]
EARLIER = Turn("Oslo?", "Snow.", tools=(ToolCall.of("get_weather", {"city": "Oslo"}, "snow"),))
FUNCTION = {"name": "get_weather", "arguments": '{"city": "Rome"}'}
CALL = {"index": 0, "id": "theirs", "type": "function", "function": FUNCTION}


def two_rounds(mock, model):
    endpoint, prompt = Endpoint(mock.url, KEY), EARLIER.messages() + HELLO
    first = endpoint.complete(model, prompt, [weather_tool.tool()])
    first = replace(first, state=json.loads(json.dumps(first.state)))
    prompt += follow_up(first, [replace(call, result="sun") for call in first.calls])
    return endpoint.complete(model, prompt, [weather_tool.tool()])


def responses(*items, text="", incomplete=None):
    """A Responses API stream."""
    stream = [
        {"type": f"response.output_item.{stage}", "output_index": index, "item": item}
        for index, item in enumerate(items)
        for stage in ("added", "done")
    ]
    place = {"output_index": len(items), "content_index": 0, "item_id": "msg_1"}
    stream += [{"type": "response.output_text.delta", "delta": text, **place}] if text else []
    status = "incomplete" if incomplete else "completed"
    response = {"id": "resp_1", "model": "m", "status": status, "output": list(items)}
    response["incomplete_details"] = incomplete and {"reason": incomplete}
    return events(*stream, {"type": f"response.{status}", "response": response})


def test_the_openai_preset_is_a_current_model():
    profile = profile_of(PROVIDERS["openai"].model)
    assert profile["tool_calling"]
    assert profile.get("status") != "deprecated"


@pytest.mark.parametrize(
    ("name", "effort", "expected"),
    [
        ("gpt-6-luna", None, ("none", 0.3, 400)),
        ("gpt-6-luna", "high", ("high", None, 16_400)),
        ("gpt-6-luna", "minimal", ("low", None, 4_400)),
        ("gpt-6-astra", None, ("low", None, 4_400)),
        ("gpt-4.1", "high", (None, 0.3, 400)),
    ],
)
def test_a_profile_decides_the_parameters_at_any_address(mock, name, effort, expected):
    Endpoint(mock.url, KEY).complete(ModelChoice(name, 0.3, effort=effort), HELLO)
    [sent] = mock.requests
    names = ("reasoning_effort", "temperature", "max_completion_tokens")
    assert tuple(map(sent.get, names)) == expected


@pytest.mark.parametrize(
    ("name", "refused", "why"),
    [
        ("deployment", "max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("gpt-6-luna", "max_completion_tokens", "Unknown field: max_completion_tokens"),
        ("deployment", "temperature", "Unsupported value: 'temperature' does not support 0.3"),
        ("qwen-thinking", "enable_thinking", "The value of the enable_thinking parameter is restricted to True."),
        ("small", "reasoning_effort", "Unrecognized request argument supplied: reasoning_effort"),
        ("small", "stream_options", "stream_options: Extra inputs are not permitted"),
    ],
)  # fmt: skip
def test_a_refused_parameter_is_changed_once_and_remembered(mock, name, refused, why):
    mock.answer, charges = lambda body: (400, why) if refused in body else "Hi", []
    endpoint = Endpoint(mock.url, KEY, lambda choice, _: charges.append(choice.reply_tokens))
    for _ in range(2):
        assert endpoint.complete(ModelChoice(name, 0.3, effort="none"), HELLO).text == "Hi"
    assert [refused in sent for sent in mock.requests] == [True, False, False]
    assert 400 in map(mock.requests[-1].get, ["max_tokens", "max_completion_tokens"])
    assert charges == [400, 400]


def test_an_endpoint_that_refuses_every_form_is_quoted(mock):
    mock.answer = lambda _: (400, "max_tokens and max_completion_tokens are unsupported")
    with pytest.raises(ModelError, match="are unsupported"):
        Endpoint(mock.url, KEY).complete(ModelChoice("m"), HELLO)
    assert len(mock.requests) == 2


@pytest.mark.parametrize(
    "thought",
    [{"reasoning": "Hm"}, {"reasoning_content": "Hm"}, {"content": "<think>Hm"}, {"content": ""}],
)
def test_an_unknown_model_that_reasons_gets_room_for_it(mock, thought):
    mock.answer = lambda body: (
        "Hi" if body["max_tokens"] > 900 else chunks(thought, finish="length")
    )
    charges = []
    endpoint = Endpoint(mock.url, KEY, lambda choice, _: charges.append(choice.reply_tokens))
    for _ in range(2):
        assert endpoint.complete(ModelChoice("openai/gpt-oss-20b"), HELLO).text == "Hi"
    assert [sent["max_tokens"] for sent in mock.requests] == charges == [400, 4_400, 4_400]


def test_the_room_shrinks_for_a_small_model(mock):
    mock.answer = lambda body: (
        (400, "max_tokens is too large") if body["max_tokens"] > 2048 else "Hi"
    )
    assert Endpoint(mock.url, KEY).complete(ModelChoice("m", effort="low"), HELLO).text == "Hi"


@pytest.mark.parametrize("name", ["gpt-6-luna", "gpt-5.5", "deployment"])
def test_tools_with_reasoning_use_the_responses_api_and_send_its_items_back(mock, name):
    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
    call = {"type": "function_call", "id": "fc_1", "call_id": "theirs", **FUNCTION}

    def answer(body):
        if "messages" in body:
            return 400, "Function tools with reasoning_effort are not supported. Use /v1/responses."
        done = body["input"][-1]["type"] == "function_call_output"
        return responses(text="Sunny") if done else responses(thought, call)

    mock.routes.add("/v1/responses")
    mock.answer = answer
    assert two_rounds(mock, ModelChoice(name, effort="low")).text == "Sunny"
    assert len(mock.requests) == 2 + (name == "deployment")
    sent = mock.requests[-1]
    assert (sent["store"], sent["reasoning"]) == (False, {"effort": "low"})
    assert sent["input"][-3] == thought
    assert [item["call_id"] for item in sent["input"][-2:]] == ["theirs", "theirs"]


def test_a_gateway_without_the_responses_api_gets_chat_completions(mock):
    mock.answer = lambda body: (
        "Sunny" if body["messages"][-1]["role"] == "tool" else {"city": "Rome"}
    )
    assert two_rounds(mock, ModelChoice("gpt-6-luna")).text == "Sunny"
    assert ["input" in sent for sent in mock.requests] == [True, False, False]


def test_deepseek_gets_its_reasoning_back(mock):
    def answer(body):
        replies = [each for each in body["messages"] if each["role"] == "assistant"]
        if not all(each.get("reasoning_content") for each in replies):
            return (
                400,
                "The `reasoning_content` in the thinking mode must be passed back to the API.",
            )
        if body["messages"][-1]["role"] == "tool":
            return replies[-1]["reasoning_content"]
        thoughts = [{"reasoning_content": "Look "}, {"reasoning_content": "it up"}]
        return chunks(*thoughts, {"tool_calls": [CALL]}, finish="tool_calls")

    mock.answer = answer
    assert two_rounds(mock, ModelChoice("deepseek")).text == "Look it up"
    assert len(mock.requests) == 3
    assert mock.requests[-1]["messages"][-1]["tool_call_id"] == "theirs"


@pytest.mark.parametrize("trailing", [False, True])
def test_gemini_gets_its_signatures_back(mock, trailing):
    signed = {"extra_content": {"google": {"thought_signature": "signed"}}}
    first, second = ({"id": name, "type": "function", "function": FUNCTION} for name in "ab")
    pieces = [first, signed, second] if trailing else [first | signed, second]

    def answer(body):
        rounds = [each["tool_calls"] for each in body["messages"] if "tool_calls" in each]
        if not all("extra_content" in calls[0] for calls in rounds):
            return 400, "Function call is missing a thought_signature in functionCall parts."
        if body["messages"][-1]["role"] == "tool":
            return "Sunny"
        return chunks(*({"tool_calls": [piece]} for piece in pieces))

    mock.answer = answer
    assert two_rounds(mock, ModelChoice("gemini")).text == "Sunny"
    assert mock.requests[-1]["messages"][-3]["tool_calls"] == [first | signed, second]


def test_a_round_goes_on_without_any_state(mock):
    calls = (ToolCall.of("find", {}, "found"),) * 2
    prompt = HELLO + follow_up(Completion("", calls), calls)
    assert Endpoint(mock.url, KEY).complete(ModelChoice("m"), prompt).text


def test_a_reply_at_its_limit_is_marked_in_both_apis(mock):
    mock.routes.add("/v1/responses")
    mock.answer = lambda body: (
        responses(text="Half", incomplete="max_output_tokens")
        if "input" in body
        else chunks({"content": "Half"}, finish="length")
    )
    for name in ("m", "gpt-5.6-sol"):
        done = Endpoint(mock.url, KEY).complete(ModelChoice(name), HELLO)
        assert (done.text, done.cut_off) == ("Half", True)
    assert ["input" in sent for sent in mock.requests] == [False, True]


@pytest.mark.parametrize(
    ("last", "counted", "cached", "less"),
    [
        (1, 4090, 0, True),
        (1, 2050, 0, True),
        (1, 7500, 0, False),
        (1, 1500, 6000, False),  # a cached prefix, counted apart
        (1, 20, 0, False),  # or not counted at all
        (150, 1700, 0, False),
    ],
)
def test_silent_truncation_shows_in_the_usage(mock, last, counted, cached, less):
    line = "We walked to the old harbour, and it rained. "
    prompt = Turn(line * 10, line * 10).messages() * 30 + Turn(line * last).messages()
    usage = {"prompt_tokens": counted, "prompt_tokens_details": {"cached_tokens": cached}}
    mock.answer = lambda _: chunks({"content": "Hi"}, usage=usage)
    assert Endpoint(mock.url, KEY).complete(ModelChoice("m"), prompt).saw_less is less
