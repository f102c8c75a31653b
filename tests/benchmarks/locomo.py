"""Evidence recall: the mean share of a question's evidence passages found whole in the prompt.

    python -m tests.benchmarks.locomo PATH               every strategy, on a scenario file or a folder
    python -m tests.benchmarks.locomo --chinese FILE     vector and hybrid, on MemoryBank's chats
    python -m tests.benchmarks.locomo PATH --fit FILE    weights for strategies/hybrid.py, cross-validated

The questions about MemoryBank in data/ are model-written. The odd ones are used in the fit, and the
even ones are held out.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from memories.conversation import Fact
from memories.formats import find_chats
from memories.language.matching import contains
from memories.language.words import is_chinese
from memories.strategies import REGISTRY, create, hybrid
from tests.benchmarks.finder import DATA

BUDGETS = (500, 2000)


def conversations(paths):
    return [found.read().conversation for path in paths for found in find_chats(path.read_bytes())]


def filled(spec, conversation):
    memory = create(spec)
    for turn in conversation.turns:
        memory.save(turn)
    return memory


def recall(spec, chats):
    """The share of evidence found, and the memory's tokens, for each question."""
    results = []
    for conversation in chats:
        memory = filled(spec, conversation)
        for fact in conversation.facts:
            context = memory.recall(fact.question)
            text = context.text()
            wanted = fact.evidence or fact.answers[:1]
            found = [passage in text or contains(text, passage) for passage in wanted]
            results.append((np.mean(found), context.tokens))
    return results


def at_budget(name, budget):
    """Each strategy is allowed as many turns as the budget holds."""
    fields = REGISTRY[name].Settings.model_fields
    if "max_tokens" not in fields:
        return name
    extra = {
        "combined": "of=window(k=1)|vector(k=1000),",
        "summary_window": "k=1000,summary_tokens=1000,",
    }
    return f"{name}:{extra.get(name, 'k=1000,' if 'k' in fields else '')}max_tokens={budget}"


def table(chats, names, budgets):
    print(f"{len(chats)} conversations, {sum(len(chat.facts) for chat in chats)} questions\n")
    print("| Memory | " + " | ".join(f"At {budget:,} tokens" for budget in budgets) + " |")
    print("|---" * (len(budgets) + 1) + "|")
    for name in names:
        means = [np.mean(recall(at_budget(name, budget), chats), axis=0) for budget in budgets]
        cells = [f"{share:.1%} ({tokens:,.0f})" for share, tokens in means]
        print(f"| `{name}` | " + " | ".join(cells) + " |", flush=True)


def asked_about(path, half):
    [chat] = conversations([path])
    lines = (DATA / "memorybank-questions.jsonl").read_text("utf-8").splitlines()
    facts = [
        Fact(
            each["question"],
            evidence=tuple(getattr(chat.turns[turn - 1], side) for turn, side in each["evidence"]),
        )
        for each in map(json.loads, lines[half::2])
    ]
    return replace(chat, facts=tuple(facts))


def examples(conversation):
    """The features of every message for each question, and the mean features of its evidence."""
    memory = filled("hybrid", conversation)
    texts = [passage.words for passage in memory.index.passages]
    features, wanted = [], []
    for fact in conversation.facts:
        rows = np.array(list(memory.index.features(fact.question).values()), dtype="f").T
        needles = fact.evidence or fact.answers
        if places := [at for at, text in enumerate(texts) if any(each in text for each in needles)]:
            features.append(rows)
            wanted.append(rows[places].mean(axis=0))
    return np.array(features), np.sum(wanted, axis=0)


def fit(cases, prior=0):
    """Weights stay near the prior where the cases say little."""
    from scipy.optimize import minimize
    from scipy.special import logsumexp, softmax

    def loss(weights):
        slope = weights - prior
        value = 0.5 * slope @ slope
        for features, wanted in cases:
            scores = features @ weights
            value += logsumexp(scores, axis=1).sum() - wanted @ weights
            slope += np.einsum("qm,qms->s", softmax(scores, axis=1), features) - wanted
        return value, slope

    return minimize(loss, np.zeros(len(hybrid.WEIGHTS)), jac=True, method="L-BFGS-B").x.round(2)


def use(english, chinese):
    pairs = zip(english.tolist(), chinese.tolist(), strict=True)
    hybrid.WEIGHTS.update(zip(list(hybrid.WEIGHTS), pairs, strict=True))


def fit_and_validate(chats, chinese):
    # Short chats keep the weights from suiting long ones alone.
    short = {False: [], True: []}
    for chat in conversations([DATA / "tidy-fit.jsonl"])[::4]:
        short[is_chinese(chat.turns[0].user)].append(examples(chat))
    long = [examples(chat) for chat in chats]
    held_out = []
    for at, chat in enumerate(chats):
        english = fit(short[False] + long[:at] + long[at + 1 :])
        use(english, english)
        held_out += recall("hybrid:max_tokens=500", [chat])
    print(f"Leaving one conversation out: {np.mean(held_out, axis=0)[0]:.1%}", file=sys.stderr)
    english = fit(short[False] + long)
    use(english, fit([*short[True], examples(chinese)], prior=english))
    print(*(f'"{feature}": {weights},' for feature, weights in hybrid.WEIGHTS.items()), sep="\n")


if __name__ == "__main__":
    if sys.argv[1] == "--chinese":
        table([asked_about(Path(sys.argv[2]), 1)], ["vector", "hybrid"], (200, 500, 2000))
        sys.exit()
    path = Path(sys.argv[1])
    found = conversations(sorted(path.glob("*.json")) if path.is_dir() else [path])
    if "--fit" in sys.argv:
        fit_and_validate(found, asked_about(Path(sys.argv[3]), 0))
    else:
        table(found, REGISTRY, BUDGETS)
