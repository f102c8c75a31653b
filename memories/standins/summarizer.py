"""The built-in summarizer: it stands in for a model by picking whole sentences.

Like a model it sees only the old summary and the new turns, so what it drops is gone for good.
"""

import re
from functools import lru_cache

from memories.language.turn_sentences import Remark, asserted
from memories.language.words import content_words, fold, has_han, terms
from memories.models.summary_request import Rewrite
from memories.models.tokenizer import TokenCounter
from memories.prompt_wording import translated

# Cut off from the sentence before it, "It took two hours" tells a reader little.
_LEANS_ON_CONTEXT = re.compile(r"(?:It|That|He|She|They)\b|[他她它]")
# The words of an instruction that do not say what to keep.
_NOT_WANTED = re.compile(
    r"\bkeep\b|保留|(?:\b(?:leave out|omit|ignore|skip|drop|do not|don't|never)\b|不要|忽略|省略|略去)"
    r"[^.;\n。；]*"
)


def summarize(rewrite: Rewrite, counter: TokenCounter) -> str:
    said = list(map(_read_back, rewrite.previous.splitlines()))
    said += [remark for turn in rewrite.turns for remark in asserted(turn)]
    # Something said twice counts once, at its later place.
    candidates = list({fold(remark.line): remark for remark in reversed(said)}.values())[::-1]
    wanted = _wanted(translated(rewrite.instructions, rewrite.language))

    def value(remark: Remark) -> float:
        worth = remark.worth + 2 * bool(remark.worth and wanted.intersection(terms(remark.text)))
        if _LEANS_ON_CONTEXT.match(remark.text):
            worth *= 0.7
        return float(worth / (counter.line(remark.line) + 10) ** 0.5)

    values = list(map(value, candidates))
    room, chosen = rewrite.max_tokens, []
    for index in sorted(range(len(values)), key=lambda index: (-values[index], -index)):
        if values[index] and (cost := counter.line(candidates[index].line)) <= room:
            room -= cost
            chosen.append(index)
    return "\n".join(candidates[index].line for index in sorted(chosen))


_read_back = lru_cache(maxsize=50_000)(Remark.of_line)


@lru_cache(maxsize=100)
def _wanted(instructions: str) -> frozenset[str]:
    """One character of a longer Chinese word is no match: 偏好 does not ask for every 好."""
    text = _NOT_WANTED.sub(" ", fold(instructions))
    words = content_words(text)
    return frozenset(t for t in terms(text) if len(t) > 1 or not has_han(t) or t in words)
