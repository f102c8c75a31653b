"""A lane as a few lines of Python."""

from memories.comparison.recommendation import middleware
from memories.strategies import spec

_SNIPPET = """\
from memories import {imports}

memory = {construction}

memory.save(Turn("My name is Priya.", "Nice to meet you."))
context = memory.recall("What's my name?")
print(context.text())  # or context.messages(), for a chat model

# With a model, and a memory for each session:
#   from memories import WithMemory
#   chat = WithMemory(llm, {spec!r}, llm=llm{masking})
#   chat.invoke("What's my name?", {{"configurable": {{"session_id": "priya"}}}})

# In a LangChain agent:
#   from langchain.agents import create_agent
#   from memories import MemoryMiddleware
#   agent = create_agent(llm, tools, middleware=[{middleware}])
"""


def snippet(memory: str, redacts: bool = False) -> str:
    strategy, settings = spec.parse(memory)
    fields = strategy.Settings.model_fields
    arguments = ", ".join(
        f"{key}={value!r}"
        for index, (key, value) in enumerate(settings.items())
        if value is not None and (index == 0 or value != fields[key].default)
    )
    name = strategy.__name__
    imports = ", ".join(sorted([name, "Turn"]))
    if not strategy.__module__.startswith("memories."):  # a learner's own, from a plugin file
        imports = f"Turn\nfrom {strategy.__module__.removeprefix('plugin_')} import {name}"
    return _SNIPPET.format(
        imports=imports,
        construction=f"{name}({arguments})",
        spec=memory,
        middleware=middleware(memory, redacts),
        masking=", redact=True" * redacts,
    )
