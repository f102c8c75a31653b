"""A scripted chat model, and conversations to try memories on."""

from collections.abc import Callable
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from pydantic import Field

from memories import Turn, create
from memories.models.tokenizer import default_counter
from memories.strategies import REGISTRY

# Other tests register plugins.
OURS = [name for name, strategy in REGISTRY.items() if strategy.__module__.startswith("memories.")]
LIMITED = [name for name in OURS if "max_tokens" in REGISTRY[name].Settings.model_fields]

CHAT = [
    Turn("My name is Priya.", "Nice to meet you."),
    Turn("I have a cat called Tofu.", "Cats are good company."),
    Turn("The train to Leeds leaves at nine.", "Have a good trip."),
    Turn("How do I boil an egg?", "Seven minutes in boiling water."),
    Turn("Recommend a film.", "Try an old western."),
    Turn("It is raining here.", "Take an umbrella."),
]


class Scripted(BaseChatModel):
    """Gives its `script` first, raising any error in it, and then what `then` makes of the prompt."""

    script: list[Any] = Field(default_factory=list)
    then: Callable[[str], str] = lambda prompt: "Noted, thank you."
    calls: list[Any] = Field(default_factory=list)

    @property
    def _llm_type(self):
        return "scripted"

    @property
    def prompts(self):
        return ["\n".join(message.text for message in call) for call in self.calls]

    def bind_tools(self, tools, **options):
        return self

    def get_num_tokens_from_messages(self, messages, tools=None):
        return sum(default_counter().count(message.content) for message in messages)

    def _reply(self, messages):
        self.calls.append(messages)
        reply = self.script.pop(0) if self.script else self.then(self.prompts[-1])
        if isinstance(reply, Exception):
            raise reply
        return AIMessage(reply) if isinstance(reply, str) else reply

    def _generate(self, messages, stop=None, run_manager=None, **options):
        return ChatResult(generations=[ChatGeneration(message=self._reply(messages))])

    def _stream(self, messages, stop=None, run_manager=None, **options):
        text = self._reply(messages).content
        for at in range(0, len(text), 3):
            yield ChatGenerationChunk(message=AIMessageChunk(text[at : at + 3]))


def played(spec, turns=CHAT, **options):
    memory = create(spec, **options)
    for turn in turns:
        memory.save(turn)
    return memory


def numbered(count):
    return [Turn(f"This is message #{n}#.", "Understood.") for n in range(1, count + 1)]


def kept(memory, query=""):
    return [turn.number for turn in memory.recall(query).kept]


def retrieved(memory, query):
    return [piece.turns[0] for piece in memory.recall(query).pieces if piece.kind == "retrieved"]


def why(memory, number, query="What is my name?"):
    return str(memory.explain(number, query))


def prompt_tokens(counter, messages):
    """Counted from the messages as they are sent, and not from the memory's own figures."""
    calls = [call["function"] for message in messages for call in message.get("tool_calls", [])]
    texts = [f"{call['name']} {call['arguments']}" for call in calls]
    return sum(map(counter.count, texts + [message["content"] for message in messages]))
