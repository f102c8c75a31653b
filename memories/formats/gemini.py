"""Gemini's parts, which have no `type`: the key that is filled in says what each one is."""

from typing import Any

from memories.formats import values
from memories.phrases import Phrase


def as_block(part: dict[str, Any], place: Phrase) -> dict[str, Any]:
    """The Anthropic block that means the same. Any other part is returned as it is."""
    if "type" in part or "content_type" in part or part.get("thought"):
        return part
    filled = _filled(part, place)
    if call := values.first(filled, "functioncall", "toolcall"):
        call = _filled(call, place)
        name = values.first(call, "name", "toolname", "tooltype")
        # Ids are optional, and a response then names its function.
        return _call(call.get("id") or name, name, call.get("args"))
    if result := values.first(filled, "functionresponse", "toolresponse"):
        result = _filled(result, place)
        return _result(values.first(result, "id", "name", "tooltype"), result.get("response"))
    if code := filled.get("executablecode"):
        code = _filled(code, place)
        return _call(code.pop("id", None), "code_execution", code)
    if run := filled.get("codeexecutionresult"):
        run = _filled(run, place)
        failed = run.get("outcome") in ("OUTCOME_FAILED", "OUTCOME_DEADLINE_EXCEEDED")
        return _result(run.get("id"), run.get("output")) | {"is_error": failed}
    if file := values.first(filled, "inlinedata", "filedata"):
        is_image = str(_filled(file, place).get("mimetype")).startswith("image/")
        return {"type": "image" if is_image else "file"}
    return {"type": "thinking"} if list(filled) == ["thoughtsignature"] else part


def _filled(value: object, place: Phrase) -> dict[str, Any]:
    """The REST API writes camelCase. The Python SDK writes snake_case, and null for the rest."""
    fields = values.mapping(value, place)
    return {key.replace("_", ""): inner for key, inner in fields.items() if inner is not None}


def _call(call_id: object, name: object, arguments: object) -> dict[str, Any]:
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def _result(call_id: object, content: object) -> dict[str, Any]:
    return {"type": "tool_result", "tool_use_id": call_id, "content": content}
