"""What goes back to a model after it has called tools."""

from collections.abc import Sequence

from memories.conversation import Message, ToolCall
from memories.models.completion import Completion
from memories.models.saved_answers import fingerprint


def follow_up(completion: Completion, results: Sequence[ToolCall]) -> list[Message]:
    """The messages to append for the next round: the model's calls, then each one's result.

    `completion.state` may hold `message`, the provider's own fields of the assistant message, and
    `calls`, its own fields of each call, such as the id.
    """
    theirs = completion.state.get("calls", [])
    requests = [
        {
            # Nine letters and digits, the only form that Mistral takes.
            "id": "c" + fingerprint(index, call.request, completion.seconds)[:8],
            **(theirs[index] if index < len(theirs) else {}),
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments},
        }
        for index, call in enumerate(results)
    ]
    asked = {"role": "assistant", "content": completion.text, "tool_calls": requests}
    return [
        {**completion.state.get("message", {}), **asked},
        *(
            {"role": "tool", "content": call.response, "tool_call_id": request["id"]}
            for call, request in zip(results, requests, strict=True)
        ),
    ]
