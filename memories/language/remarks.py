"""The sentences of a conversation that state something, and how much each is worth keeping."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from memories.language.cues import cues
from memories.language.statements import NAME_KEYS, statements
from memories.language.topics import touched
from memories.language.words import is_chinese, is_question, sentences, speaker, terms

# The built-in reader's own lines. They say nothing new, so nothing quotes or summarizes them.
NOTED = {"en": "Noted.", "zh": "好的。"}
NOTHING = {"en": "That is not in my memory.", "zh": "我的记忆里没有这个。"}
QUOTE = {
    ("en", True): "You said: “{}”",
    ("en", False): "From earlier: “{}”",
    ("zh", True): "你说过：“{}”",
    ("zh", False): "之前提到：“{}”",
}

ASSISTANT_MARK = "AI: "  # in a summary; the same in every language
# "I love it" and "it feels like rain" name no preference.
_NO_PREFERENCE = re.compile(
    r"\b(?:it|that|this|them)\W*$|\b(?:feels?|felt|sounds?|looks?|seems?)(?:ed)? like\b|\bthe best\b"
)
_LABEL = re.compile(r"^(User|Assistant|AI|Tool call|Tool result): ", re.MULTILINE)


@dataclass(frozen=True)
class Remark:
    text: str
    by_user: bool
    speaker: str = ""  # a name, where the transcript gives one
    answering: str = ""  # the question that it replies to

    @cached_property
    def keys(self) -> frozenset[str]:
        """Its words and topics, those of the question it answers included."""
        whole = f"{self.speaker} {self.text} {self.answering}"
        return frozenset(terms(whole)) | {f"#{topic}" for topic in touched(whole)}

    @property
    def is_row(self) -> bool:
        return self.by_user and re.match(r"[^\WA-Z][\w ]{0,30}: \S", self.text) is not None

    @property
    def not_chatter(self) -> bool:
        return self.by_user or bool(self.speaker or self.worth)

    @cached_property
    def gives_name(self) -> bool:
        labelled = self.text.partition(":")[0] in NAME_KEYS  # a row of a profile
        stated = any(statement.key in NAME_KEYS for statement in statements(self.text))
        return self.by_user and (labelled or stated)

    @cached_property
    def worth(self) -> float:
        """Names, numbers and preferences score high, and small talk scores nothing."""
        signs, topics = cues(self.text), touched(self.text)
        words = len(terms(self.text)) / (3 if is_chinese(self.text) else 1)
        concrete = 2 * ("number" in signs) + 1.5 * ("name" in signs) + 1.5 * ("time" in signs)
        if self.by_user:
            concrete += 3 * self.gives_name + 2.5 * bool(statements(self.text))
            cares = topics & {"like", "dislike", "allergy", "diet", "decision"}
            concrete += 1.5 * bool(cares and not _NO_PREFERENCE.search(self.text))
        if not concrete and ("courtesy" in signs or not self.by_user or words < 2):
            return 0
        worth = concrete + 0.4 * min(len(topics), 2) + 0.3 * ("personal" in signs) + 0.1
        return (worth + ("correction" in signs)) * (1 if self.by_user else 0.5)


def _telling_part(sentence: str) -> str:
    """All of a statement, and of a question only what it states first: "I'm Ann, can you help?"."""
    if not is_question(sentence):
        return sentence
    opening = sentence[: max(sentence.rfind(", "), sentence.rfind("，"), 0)]
    telling = statements(opening) or cues(opening) >= {"personal", "number"}
    return opening if telling and not is_question(opening) else ""


@lru_cache(maxsize=100_000)
def remarks(text: str) -> tuple[Remark, ...]:
    """The statements in a turn's text or a summary. Unlabelled lines are the user's."""
    found: list[Remark] = []
    asked = ""
    unlabelled, *labelled = _LABEL.split(text)
    for label, message in [("User", unlabelled), *zip(labelled[::2], labelled[1::2], strict=True)]:
        message = message.strip()
        if label == "Tool call" or message in (*NOTED.values(), *NOTHING.values()):
            continue
        if label != "User" and (quoted := _quoted(message)):
            found += [quoted] if _telling_part(quoted.text) else []
            continue
        by_user = label == "User"
        for sentence in sentences(message):
            if statement := _telling_part(sentence):
                found.append(Remark(statement, by_user, speaker(message), "" if by_user else asked))
            if by_user and is_question(sentence):
                asked = sentence
    return tuple(found)


def _quoted(message: str) -> Remark | None:
    for (_, by_user), template in QUOTE.items():
        before, after = template.split("{}")
        if message.startswith(before) and message.endswith(after):
            return Remark(message[len(before) : -len(after)], by_user)
    return None
