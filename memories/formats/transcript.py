"""A pasted transcript: "User: …" and "Assistant: …", people's names, or plain lines."""

import re
from dataclasses import dataclass, field

from memories.formats import speaker_detection, speaker_labels
from memories.formats.parsed_chat import ROLES, Chat, Pairer
from memories.formats.speaker_detection import Line
from memories.phrases import say

_RULE = re.compile(r"[-=*_]{3,}|\* \* \*")
_DOUBTS_NAMED = 5


@dataclass
class _Message:
    role: str
    opening: Line
    rest: list[Line] = field(default_factory=list)

    def words(self) -> str:
        texts = [self.opening.words, *(line.text for line in self.rest)]
        # A rule under the name or between two messages is layout.
        said = [at for at, text in enumerate(texts) if text.strip() and not _RULE.fullmatch(text)]
        return "\n".join(texts[said[0] : said[-1] + 1] if said else texts).strip()


def read(source: str) -> Chat:
    lines = speaker_labels.lines(source)
    if not (sides := speaker_detection.sides(lines)):
        pairer = Pairer(say("plain lines, one user message each").template)
        for line in lines:
            if line.text.strip():
                pairer.add("user", line.text, say("Line {number}", number=line.number))
        return pairer.chat()

    above, messages = _split(lines, sides)
    title = above.pop(0).text[2:200] if above and above[0].text.startswith("# ") else ""
    people = sum(map(speaker_detection.is_a_name, sides))
    group = people > 2 and speaker_detection.is_a_name(messages[0].opening.key)
    kind = say("a group chat, with its first speaker as the user") if group else say("a transcript")
    pairer = Pairer(kind.template, title)
    for _ in above:
        pairer.skip(say("lines above the conversation"))
    for line in lines:
        if line.notice:
            pairer.skip(say("the messenger's own notices and attachments"))

    messages, doubts = _with_missed_speakers(messages, among_people=people > 0)
    for line in doubts[:_DOUBTS_NAMED]:
        pairer.skip(
            say(
                "“{name}” as a speaker, so line {line} is part of the message above it",
                name=line.label,
                line=line.number,
            )
        )
    for message in messages:
        place = say("Line {number}", number=message.opening.number)
        words = pairer.shown(message.role, message.words(), place)
        # Between people, who said it is part of what was said.
        if words and speaker_detection.is_a_name(message.opening.key):
            words = f"{message.opening.label}: {words}"
        pairer.add(message.role, words, place)
    return pairer.chat()


def _split(lines: list[Line], sides: dict[str, str]) -> tuple[list[Line], list[_Message]]:
    """The lines above the first speaker, and the messages."""
    above: list[Line] = []
    messages: list[_Message] = []
    for line in lines:
        if line.key in sides:
            messages.append(_Message(sides[line.key], line))
        elif messages and not line.notice:
            messages[-1].rest.append(line)
        elif line.text.strip():
            above.append(line)
    return above, messages


def _with_missed_speakers(
    messages: list[_Message], among_people: bool
) -> tuple[list[_Message], list[Line]]:
    """Where one side would speak twice running, a label for the other side between them is a
    speaker. A name there may be one too, so it is returned as a doubt."""
    found, doubts = [], []
    for message, following in zip(messages, [*messages[1:], None], strict=True):
        found.append(message)
        unanswered = following.role == message.role if following else message.role == "user"
        other = "assistant" if message.role == "user" else "user"
        labelled = list(filter(speaker_detection.could_speak, message.rest))
        fills_a_gap = unanswered and len(labelled) == 1  # several are a list or a form
        if fills_a_gap and ROLES.get(labelled[0].key) == other:
            at = message.rest.index(labelled[0])
            found.append(_Message(other, labelled[0], message.rest[at + 1 :]))
            del message.rest[at:]
        elif fills_a_gap or among_people:
            doubts += labelled
    return found, doubts
