"""The built-in summarizer: it stands in for a model by choosing whole sentences.

Like a model it sees only the old summary and the new turns, so what it drops is gone for good.
"""

import re
from functools import lru_cache

from memories.language.cues import PROPER_NAME
from memories.language.remarks import ASSISTANT_MARK, Remark, remarks
from memories.language.topics import named, touched
from memories.language.words import fold, terms
from memories.models.counter import Counter
from memories.models.profiler import update_profile
from memories.models.rewrite import Rewrite

# Cut off from the sentence before it, "It took two hours" tells a reader little.
_LEANS_ON_CONTEXT = re.compile(r"(?:It|That|He|She|They)\b|[他她它]")
# The words of an instruction that do not say what to keep.
_NOT_WANTED = re.compile(
    r"\bkeep\b|保留|(?:\b(?:leave out|omit|ignore|skip|drop|do not|don't|never)\b|不要|忽略|省略|略去)"
    r"[^.;\n。；]*"
)


@lru_cache(maxsize=20_000)
def rewrite_without_a_model(rewrite: Rewrite, counter: Counter) -> str:
    return (update_profile if rewrite.kind == "profile" else summarize)(rewrite, counter)


def summarize(rewrite: Rewrite, counter: Counter) -> str:
    sources = [*rewrite.previous.splitlines(), *(turn.text for turn in rewrite.turns)]
    # Something said twice counts once, at its later place.
    latest = {fold(r.text): r for source in reversed(sources) for r in reversed(remarks(source))}
    candidates = list(latest.values())[::-1]
    lines = [_line(remark) for remark in candidates]
    wanted_topics, wanted_words = _wanted(rewrite.instructions)

    def value(index: int) -> float:
        remark = candidates[index]
        wanted = wanted_topics & touched(remark.text) or wanted_words & set(terms(remark.text))
        worth = remark.worth + (2 if wanted and (remark.worth or remark.by_user) else 0)
        worth += bool(worth and PROPER_NAME.search(remark.text))
        if _LEANS_ON_CONTEXT.match(remark.text):
            worth *= 0.7
        return float(worth / (counter.line(lines[index]) + 10) ** 0.5)

    values = [value(index) for index in range(len(lines))]
    room, chosen = rewrite.max_tokens, []
    for index in sorted(range(len(lines)), key=lambda index: (-values[index], -index)):
        if values[index] and (cost := counter.line(lines[index])) <= room:
            room -= cost
            chosen.append(index)
    return "\n".join(lines[index] for index in sorted(chosen))


@lru_cache(maxsize=100)
def _wanted(instructions: str) -> tuple[set[str], set[str]]:
    """The topics and the words that the instructions ask for."""
    asked = _NOT_WANTED.sub(" ", fold(instructions))
    return set().union(*named(asked).values()), set(terms(asked))


def _line(remark: Remark) -> str:
    if remark.speaker:
        unnamed = not remark.text.startswith(remark.speaker)
        return f"{remark.speaker}: {remark.text}" if unnamed else remark.text
    return remark.text if remark.by_user else ASSISTANT_MARK + remark.text
