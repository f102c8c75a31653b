"""Our own words in a prompt. They follow the language of the conversation, never that of the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from memories.language.words import HAN, is_chinese

Language = Literal["en", "zh"]

GREETING = "You opened the conversation with: "

# Each example has one change: shown several together, a small model makes them all at every turn.
# Their ids belong to no turn, so one that is copied ends no fact.
FACT_INSTRUCTIONS = """\
Update the facts that are known about the user: who they are, their family, likes, plans and events.
Write one change to a line: ADD a new fact, UPDATE a known one that has changed, or RETIRE one that \
is no longer true. Write facts as the user would say them, in their language, with exact names, \
numbers and dates.

Examples, where “[0.1] I work at a bakery.” and “[0.2] I play the cello.” are known:
“My son turns six in May. Any gift ideas?” -> ADD: My son turns six in May.
“I work at a library now.” -> UPDATE 0.1: I work at a library.
“I gave up the cello.” -> RETIRE 0.2
“What is the capital of Peru?” -> NONE"""
FACT_TASK = (
    "Write only the changes that the user's new messages call for, "
    "or NONE if they only ask, suppose or chat."
)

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
每行写一项变更：ADD 新增事实，UPDATE 更新变了的已知事实，RETIRE 作废不再成立的已知事实。\
用中文，以用户的口吻来写，姓名、数字和日期要准确。

示例，已知“[0.1] 我在面包店工作。”和“[0.2] 我拉大提琴。”：
“我儿子五月满六岁。送什么好？” -> ADD: 我儿子五月满六岁。
“我现在在图书馆工作。” -> UPDATE 0.1: 我在图书馆工作。
“我不拉大提琴了。” -> RETIRE 0.2
“秘鲁的首都是哪里？” -> NONE""",
    FACT_TASK: "只写用户的新消息带来的变更。如果只是提问、假设或寒暄，就写 NONE。",
    "Begin each fact with its speaker's name and a colon.": "每条事实以说话人的名字和冒号开头。",
    "Known facts:": "已知事实：",
    "New messages:": "新消息：",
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
