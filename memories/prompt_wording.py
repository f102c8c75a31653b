"""Our own words in a prompt. They follow the language of the conversation, never that of the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from memories.language.words import HAN, is_chinese

Language = Literal["en", "zh"]

GREETING = "You opened the conversation with: "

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
