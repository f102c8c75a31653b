"""What chat products write into a reply and do not show: thinking, and citation marks."""

import re

from memories.language.think_tags import without_thinking

_THOUGHT_TAGS = {
    "<antThinking>": "</antThinking>",  # Claude
    '<details type="reasoning"': "</details>",  # Open WebUI
    "<details>\n<summary>Thinking": "</details>",
    "<details><summary>Thinking": "</details>",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "[THINK]": "[/THINK]",  # Mistral
    "◁think▷": "◁/think▷",  # Kimi
}
# A block that never ends must open a line, or it is only a mention. Code is matched to be kept.
_THOUGHTS = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`)|"
    + "|".join(
        rf"{start}(?:(?!{start}).)*?{end}\s*|^{start}.*"
        for start, end in (map(re.escape, tags) for tags in _THOUGHT_TAGS.items())
    ),
    re.DOTALL | re.MULTILINE,
)
# ChatGPT's marks are private-use characters: U+E200 kind U+E202 value U+E202 … U+E201.
_MARK = re.compile(
    r"\ue200(?:entity\ue202(?:\[\"[^\"\ue200]*\", ?\")?|(?:url|link_title)\ue202)"
    r"(?P<shown>[^\"\ue200-\ue202]*+)[^\ue200\ue201]*+\ue201"
    r"| ?\ue200(?!(?:entity|url|link_title)\ue202)[a-z][^\ue200\ue201]*+\ue201"
    r"| ?【\d+(?::\d+)?†[^【】\n]*+】"
)


def without_thoughts(reply: str) -> str:
    # Most replies have no tag, and `in` finds that out far sooner than the patterns do.
    if any(tag in reply for tag in _THOUGHT_TAGS):
        reply = _THOUGHTS.sub(lambda found: found["code"] or "", reply)
    return without_thinking(reply) if "think" in reply else reply.strip()


def without_citations(text: str) -> str:
    """A mark that stands for a name or a link leaves its words."""
    if "\ue200" not in text and "†" not in text:
        return text
    plain = _MARK.sub(lambda mark: mark["shown"] or "", text)
    # These bracket the words that a citation supports.
    return re.sub("[\ue203-\ue206]", "", plain).strip() if plain != text else text
