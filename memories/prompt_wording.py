"""Our own words in a prompt. They follow the language of the conversation, never that of the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from memories.language.words import HAN, is_chinese

Language = Literal["en", "zh"]

GREETING = "You opened the conversation with: "

# The example's ids belong to no turn, so a model that copies one changes nothing.
FACT_INSTRUCTIONS = """\
Update the facts that are known about the user: who they are, their family, likes, plans and events.
Write one change to a line, in the user's language, as a short sentence that the user could say:
ADD: a new fact
UPDATE id: a fact that takes the place of a known one
RETIRE id, for a known fact that is no longer true
Keep names, numbers and dates exact. Questions, small talk and suppositions are not facts.
If nothing changes, write NONE.

Known facts:
[0.1] I work at a bakery.
[0.2] I play the cello.
New messages:
User: I gave up the cello. I work at a library now, and my son turns six in May. Any gift ideas?
Changes:
RETIRE 0.2
UPDATE 0.1: I work at a library.
ADD: My son turns six in May.

That was an example. Now the real conversation."""

_CHINESE = {
    GREETING: "你在对话开头说过：",
    # Headings
    "About the user:": "关于用户：",
    "Summary:": "摘要：",
    "Reference notes:": "资料：",
    "Said earlier:": "前文：",
    # Speakers, in a transcript and in a built-in summary
    "User: ": "用户：",
    "Assistant: ": "助手：",
    "Tool call: ": "工具调用：",
    "Tool result: ": "工具结果：",
    "AI: ": "助手：",
    "Tool: ": "工具：",
    # Instructions to the summarizer
    "Keep names, numbers, dates, preferences and decisions. Leave out small talk.": (
        "保留姓名、数字、日期、偏好和决定。略去寒暄。"
    ),
    "Take meeting minutes. Keep decisions, owners, deadlines, versions, ports, "
    "databases, servers and open problems.": (
        "写成会议纪要。保留决定、负责人、截止日期、版本、端口、数据库、服务器和未解决的问题。"
    ),
    "Keep the customer's name, order numbers, products, problems, addresses, "
    "prices, payments and what was promised.": (
        "保留客户的姓名、订单号、商品、问题、地址、价格、付款情况和承诺。"
    ),
    "Keep symptoms, medications and doses, allergies, diagnoses, age, doctors and "
    "appointments. Do not interpret them.": (
        "保留症状、药物和剂量、过敏、诊断、年龄、医生和预约。不要加以解读。"
    ),
    "Keep the parties, contracts, clauses, obligations, amounts, deadlines and disputes, "
    "in their exact words.": "保留当事人、合同、条款、义务、金额、期限和争议，照录原话。",
    "List lasting facts about the user, one to a line, as `key: value`. "
    "When a value changes, replace it. With nothing to list, reply `-`.": (
        "列出关于用户的长期事实，每行一条，写成 `项目: 内容`。"
        "内容变了就替换。没有可列的就回复 `-`。"
    ),
    # The request for facts
    FACT_INSTRUCTIONS: """\
更新关于用户的已知事实：身份、家人、喜好、计划和经历。
每行写一项变更，用中文，以用户的口吻写成短句：
ADD: 新的事实
UPDATE 编号: 取代某条已知事实的新事实
RETIRE 编号，用于不再成立的已知事实
姓名、数字和日期要准确。提问、寒暄和假设不算事实。
没有变更就写 NONE。

已知事实：
[0.1] 我在面包店工作。
[0.2] 我拉大提琴。
新消息：
用户：我不拉大提琴了。我现在在图书馆工作，儿子五月满六岁。送什么好？
变更：
RETIRE 0.2
UPDATE 0.1: 我在图书馆工作。
ADD: 我儿子五月满六岁。

以上是示例。下面是真实的对话。""",
    "Begin each fact with its speaker's name and a colon.": "每条事实以说话人的名字和冒号开头。",
    "Known facts:": "已知事实：",
    "New messages:": "新消息：",
    "Changes:": "变更：",
}
_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[A-Za-z]+")

labels_in_english = ContextVar("labels_in_english", default=False)


def language_of(text: str) -> Language:
    """By most of its words, so that a Chinese name leaves an English sentence English. A Chinese
    word has about a character and a half."""
    if is_chinese(text) and len(_HAN.findall(text)) > 1.5 * len(_LATIN_WORD.findall(text)):
        return "zh"
    return "en"


def translated(english: str, language: str) -> str:
    """Any other text, such as a user's own instructions, stays as it is."""
    return _CHINESE.get(english, english) if language == "zh" else english


@contextmanager
def english_labels() -> Iterator[None]:
    """Within this, a memory recalls as it did for format version 1, which had no Chinese labels."""
    token = labels_in_english.set(True)
    try:
        yield
    finally:
        labels_in_english.reset(token)
