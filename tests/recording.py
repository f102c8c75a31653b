"""Records a model's answers to a bundled scenario, so that it plays with no model.

    python -m tests.recording real-summary HuggingFaceTB/SmolLM2-1.7B-Instruct

The model runs as it does for `memories compare --model local:NAME`. Its answers are kept as they come.
"""

import sys
from dataclasses import replace

import yaml

from memories.cli.progress import progress_bar
from memories.comparison import Assistant, Comparison
from memories.conversation import ModelChoice
from memories.formats import scenario
from memories.models.local.endpoint import LocalEndpoint
from memories.models.local.names import PREFIX
from memories.teaching import scenarios


def record(name, model, endpoint):
    """The text of a recording. A call that fails leaves none."""
    conversation = replace(scenarios.load(name), model=model)
    assistant = Assistant(model=model, endpoint=endpoint)
    with progress_bar(len(conversation.turns) * len(conversation.lanes), "en") as advance:
        lanes = Comparison(conversation, assistant).run((), advance).lanes
    for lane in lanes:
        for problem in filter(None, [lane.crash, *(step.error for step in lane.steps)]):
            raise SystemExit(f"{lane.name}: {problem.render('en')}")
    entries = assistant.saved_answers.entries().values()
    calls = sorted(entries, key=lambda entry: (entry.slot.lane, entry.slot.turn, entry.slot.call))
    document = {
        "model": scenario.settings_document(conversation)["model"],
        "model_calls": list(map(scenario.call_document, calls)),
    }
    command = f"python -m tests.recording {name} {model.name.removeprefix(PREFIX)}"
    body = yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=100)
    return f"# Never edit this file. It was written by: {command}\n{body}"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    name, repository = sys.argv[1:]
    local = LocalEndpoint(repository)
    text = record(name, ModelChoice(PREFIX + repository, endpoint=local.fingerprint), local)
    scenarios.recording_path(name).write_text(text, "utf-8")
