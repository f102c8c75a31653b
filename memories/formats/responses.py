"""OpenAI's Responses API: a flat list of items, in which each call and each output stands alone."""

from collections.abc import Sequence
from typing import Any

from memories.conversation import NO_RESULT
from memories.formats import messages, values
from memories.formats.content import add_content, result_text
from memories.formats.parsed_chat import Chat, Pairer, folded, role_named
from memories.phrases import Phrase, say

_PARTS = ("input_text", "output_text", "input_image", "input_file")
_ARGUMENTS = ("arguments", "input", "action", "actions", "operation")
_NAMED_ARGUMENTS = ("queries", "code", "revised_prompt")
_RESULTS = ("output", "outputs", "results", "result", "tools", "error")
# OpenAI runs these itself, so that no output item follows.
_HOSTED = ("web_search", "file_search", "code_interpreter", "image_generation", "mcp")


def is_item(value: object) -> bool:
    """Whether it is something that only this API writes."""
    if not isinstance(value, dict):
        return False
    content, kind = value.get("content"), str(value.get("type"))
    if isinstance(content, list):
        return any(isinstance(part, dict) and part.get("type") in _PARTS for part in content)
    return content is None and (kind == "reasoning" or kind.endswith(("_call", "_call_output")))


def read(items: Sequence[object], title: str = "", instructions: object = None) -> Chat:
    pairer = Pairer(say("OpenAI Responses items").template, title)
    if isinstance(instructions, list):
        items = [*instructions, *items]
    elif instructions:
        add_content(pairer, "system", instructions, Phrase("instructions"))
    add_items(pairer, items)
    return pairer.chat()


def read_page(page: dict[str, Any], title: str) -> Chat:
    """The API lists items newest first unless asked otherwise, and the page does not say which."""
    pairer = Pairer(say("OpenAI Responses items").template, title)
    items = [values.mapping(item, Phrase("data")) for item in page["data"]]
    newest_first = _is_newest_first(items)
    if newest_first is None:
        newest_first = page.get("object") == "list"
        if newest_first and len(items) > 1:
            pairer.skip(say("the page's order, taken to be newest first as is the API's default"))
    if page.get("has_more"):
        pairer.skip(say("the list's other pages"))
    add_items(pairer, items[::-1] if newest_first else items)
    return pairer.chat()


def _is_newest_first(items: list[dict[str, Any]]) -> bool | None:
    """A call comes before its output, and a user's message before the reply."""
    seen = set()
    for item in items:
        if call_id := item.get("call_id"):
            if str(call_id) in seen:
                return not str(item.get("type")).endswith("_output")
            seen.add(str(call_id))
    roles = [role for item in items if (role := role_named(item.get("role")))]
    rank = ["system", "user", "assistant", "tool"].index
    return rank(roles[0]) > rank(roles[-1]) if roles and roles[0] != roles[-1] else None


def add_items(pairer: Pairer, items: Sequence[object]) -> None:
    parallel = False  # calls with no output between them came in one response
    for number, value in enumerate(items, 1):
        place = say("Message {number}", number=number)
        item = values.mapping(value, place)
        kind = folded(item.get("type") or "message")
        if kind == "message" or (item.get("role") and item.get("content")):
            messages.add_message(pairer, item, place)
            parallel &= item.get("role") == "assistant"
        elif kind == "reasoning":
            pairer.skip(say("the model's thoughts"))
        elif kind == "compaction":
            pairer.skip(say("summaries of earlier messages"))
        elif kind.endswith("_call") or kind == "program":
            tool = kind.removesuffix("_call")
            _add_call(pairer, tool, item, place, parallel)
            parallel = tool not in _HOSTED
        elif kind.endswith("_output"):
            _add_result(pairer, item, place)
            parallel = False
        else:
            pairer.skip(say("items of the type “{type}”", type=kind[:40]))


def _add_call(
    pairer: Pairer, tool: str, item: dict[str, Any], place: Phrase, parallel: bool
) -> None:
    named = {key: item[key] for key in _NAMED_ARGUMENTS if item.get(key)}
    arguments = values.first(item, *_ARGUMENTS) or named
    pairer.call(item.get("name") or tool, arguments, place, _call_id(item), parallel)
    if tool not in _HOSTED:
        return
    if tool == "image_generation":  # its result is the picture, in base64
        pairer.skip(say("images in replies"))
    if tool == "image_generation" or values.first(item, *_RESULTS) is None:
        pairer.result(NO_RESULT, _call_id(item))
    else:
        _add_result(pairer, item, place)


def _add_result(pairer: Pairer, item: dict[str, Any], place: Phrase) -> None:
    output = values.first(item, *_RESULTS)
    if item["type"] == "computer_call_output":
        output = [output]
    pairer.result(result_text(pairer, output, place), _call_id(item))


def _call_id(item: dict[str, Any]) -> object:
    return item.get("call_id") or item.get("id")
