"""Chat-like text that never repeats, so that no cache can flatter a figure."""

import json
import random
from collections import defaultdict
from functools import cache
from itertools import count, pairwise

from memories.conversation import Conversation, Turn
from memories.formats import scenario
from memories.teaching import scenarios

_seeds = count()


@cache
def _followers(language):
    """Which word, or Chinese character, follows which in the bundled long conversations."""
    followers = defaultdict(list)
    for name in ("long-chat", "meeting"):
        for turn in scenarios.load(name, language).turns:
            for _, words in turn.parts:
                for word, following in pairwise(
                    ["", *(words if language == "zh" else words.split()), ""]
                ):
                    followers[word].append(following)
    return followers


def message(language, chance):
    followers, words = _followers(language), [""]
    least = chance.randint(12, 30) * (1.7 if language == "zh" else 1)
    while len(words) < least or (words[-1] and len(words) < least + 8):
        words.append(chance.choice(followers[words[-1]]))
    return ("" if language == "zh" else " ").join(filter(None, words))


def conversation(turns, language="en", lanes=()):
    chance = random.Random(next(_seeds))
    said = [Turn(message(language, chance), message(language, chance)) for _ in range(turns)]
    return Conversation(tuple(said), lanes=tuple(lanes))


def as_file(chat):
    return json.dumps({"lanes": chat.lanes, "turns": list(map(scenario.turn_document, chat.turns))})
