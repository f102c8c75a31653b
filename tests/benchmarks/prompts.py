"""What a real model makes of the requests for a summary, a profile and facts, beside their earlier wording.

    python -m tests.benchmarks.prompts [--model NAME] [--language zh] [--chats 3] [--turns 4] [--show]

The chats are model-written and model-labelled, and the wording was not tuned on them. The counts are of the
memory's text after the last turn, and share no code with the product's verdicts.
"""

import re
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from memories.conversation import ModelChoice
from memories.models.fact_request import FactRequest
from memories.models.local.endpoint import LocalEndpoint
from memories.models.model_set import ModelSet
from memories.models.version_1_answers import rewrite_prompt
from memories.strategies import spec
from tests.benchmarks.finder import DATA, chats, turns_of

MEMORIES = ("summary:every=2", "profile", "facts")
REPLY_TOKENS = 60  # a longer reply is cut and used, which bounds the time that a loop can take
RUN = 5  # so many words in a row are copied

EARLIER_FACT_REQUEST = """\
Update the facts that are known about the user: who they are, their family, likes, plans and events.
Write one change to a line: ADD a new fact, UPDATE a known one that has changed, or RETIRE one that \
is no longer true. Write facts as the user would say them, in their language, with exact names, \
numbers and dates.

Examples, where “[0.1] I work at a bakery.” and “[0.2] I play the cello.” are known:
“My son turns six in May. Any gift ideas?” -> ADD: My son turns six in May.
“I work at a library now.” -> UPDATE 0.1: I work at a library.
“I gave up the cello.” -> RETIRE 0.2
“What is the capital of Peru?” -> NONE

Known facts:
{known}
New messages:
{messages}

Write only the changes that the user's new messages call for, or NONE if they only ask, suppose or chat."""


def earlier(request):
    if not isinstance(request, FactRequest):
        return rewrite_prompt(request)
    asked = [f"Assistant: {request.previous}"] if request.previous else []
    return EARLIER_FACT_REQUEST.format(
        known="\n".join(f"[{fact.id}] {fact.text}" for fact in request.shown) or "-",
        messages="\n".join([*asked, *(turn.transcript for turn in request.turns)]),
    )


WORDINGS = {"earlier": earlier, "present": lambda request: request.prompt()}


def words(text):
    return re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+", text.lower())


def counts(text, turns, answers):
    """Answers held, words in all, words copied, sentences in all, and sentences that are unsupported:
    under half of their longer words begin like a word of the conversation."""
    said, own = words("\n".join(turn.transcript for turn in turns)), words(text)
    runs = {tuple(said[at : at + RUN]) for at in range(len(said) - RUN + 1)}
    starts = (at for at in range(len(own)) if tuple(own[at : at + RUN]) in runs)
    copied = {at + step for at in starts for step in range(RUN)}
    stems = {word[:4] for word in said}
    sentences = [
        [word[:4] in stems for word in words(sentence) if len(word) > 3 or not word.isascii()]
        for sentence in re.split(r"\n|(?<=[.!?]) |。", text)
    ]
    unsupported = sum(2 * sum(known) < len(known) for known in sentences)
    held = sum(answer.lower() in text.lower() for answer in answers)
    return held, len(own), len(copied), sum(map(bool, sentences)), unsupported


def remembered(memory, turns, write):
    strategy, settings = spec.parse(memory)
    played = strategy(models=ModelSet(rewriter=write), **settings)
    for turn in turns:
        played.save(turn)
    if memory == "facts":
        return "\n".join(fact.text for fact in played.facts if fact.current)
    return played.summary


def measure(complete, options):
    found = chats(DATA / "casual-held-out.jsonl")
    chosen = [chat for chat in found if chat["title"].startswith(options.language)][: options.chats]
    turns = [turns_of(chat)[: options.turns] for chat in chosen]
    answers = [[f["answer"] for f in c["facts"] if f["turn"] <= options.turns] for c in chosen]
    with ThreadPoolExecutor(32) as pool:  # all at once, so that the model batches them
        jobs = {
            (memory, name): [
                pool.submit(remembered, memory, each, lambda r, word=word: complete(word(r)))
                for each in turns
            ]
            for memory, (name, word) in product(options.memory or MEMORIES, WORDINGS.items())
        }
    for (memory, name), results in jobs.items():
        texts = [result.result() for result in results]
        each = map(counts, texts, turns, answers)
        held, total, copied, sentences, unsupported = map(sum, zip(*each, strict=True))
        print(
            f"{memory:16} {name}: {held} of {sum(map(len, answers))} facts held, "
            f"{copied / max(total, 1):.0%} of {total} words copied, "
            f"{unsupported} of {sentences} sentences unsupported"
        )
        for text in texts if options.show else ():
            print(f"    {text!r}")


def parser():
    options = ArgumentParser(description=__doc__)
    options.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    options.add_argument("--memory", action="append")
    options.add_argument("--language", default="en")
    options.add_argument("--chats", type=int, default=3)
    options.add_argument("--turns", type=int, default=4)
    options.add_argument("--show", action="store_true", help="print what each memory holds")
    return options


def run(arguments=()):
    options = parser().parse_args(arguments)
    endpoint = LocalEndpoint(options.model)
    choice = ModelChoice(options.model, reply_tokens=REPLY_TOKENS)
    measure(
        lambda text: endpoint.complete(choice, [{"role": "user", "content": text}]).text, options
    )


if __name__ == "__main__":
    run(None)
