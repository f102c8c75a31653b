"""Our own words in a prompt. They follow the language of the conversation, never that of the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from memories.language.words import HAN, is_chinese

Language = Literal["en", "zh"]

GREETING = "You opened the conversation with: "

# A request quotes the conversation first and ends with a plain question. Told to "update" a text,
# a small model copies it, and shown examples or commands, it repeats those.
ASK_FOR_SUMMARY = (
    "What do we know now{sources}? Answer in the third person, in at most {words} words."
)
ASK_FOR_PROFILE = (
    "What do we know about the user now{sources}? "
    "Answer in short bullet points, each with a label and a colon, in at most {words} words."
)
BOTH_SOURCES = ", from both the earlier notes and the messages"
OWN_LANGUAGE = "Use the conversation's language."
PROFILE_INSTRUCTIONS = "When a value changes, replace it."
ASK_FOR_FACTS = (
    "What do we learn about the user from the new messages? Answer with one short line for each "
    "fact, in the first person and the user's language, with exact names, numbers and dates, or NONE."
)
MARK_NEW = "Start each line with [new]."
MARK_CHANGES = (
    "Start each line with [new], or with the [number] of a known fact that it replaces. "
    "For a known fact that has ended, write its [number] and “ended”."
)
CHECK_ANSWER = (
    "Going only by the text above, is “{value}” the answer to “{question}”, even if in other words? "
    "Say yes or no, and why, in one sentence."
)
CHECK_STATEMENT = (
    "Does the text above say “{value}”, even if in other words? "
    "Say yes or no, and why, in one sentence."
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
    PROFILE_INSTRUCTIONS: "内容变了就替换。",
    # The rest of the request for a summary or a profile
    "Earlier: ": "此前的记录：",
    ASK_FOR_SUMMARY: "{sources}我们现在知道了什么？用第三人称回答，不超过 {characters} 字。",
    ASK_FOR_PROFILE: (
        "{sources}我们现在知道用户的哪些事？逐条简短回答，每条写成“项目：内容”，不超过 {characters} 字。"
    ),
    BOTH_SOURCES: "综合此前的记录和这些消息，",
    OWN_LANGUAGE: "使用中文。",
    # The request for facts
    ASK_FOR_FACTS: (
        "从新消息中我们知道了用户的哪些事？用中文和第一人称回答，每条事实写一行短句，"
        "姓名、数字和日期要准确。没有就写“无”。"
    ),
    MARK_NEW: "每行以 [新增] 开头。",
    MARK_CHANGES: (
        "每行以 [新增] 开头；如果取代某条已知事实，就以它的 [编号] 开头。"
        "已知事实不再成立时，写它的 [编号] 和“作废”。"
    ),
    "Begin each fact with its speaker's name and a colon.": "每条事实以说话人的名字和冒号开头。",
    "Known facts:": "已知事实：",
    "New messages:": "新消息：",
    # The model's check of a paraphrase
    CHECK_ANSWER: "只根据上文，“{question}”的答案是不是“{value}”？说法不同也算。用一句话回答是或否，并说明理由。",
    CHECK_STATEMENT: "上文有没有说到“{value}”？说法不同也算。用一句话回答是或否，并说明理由。",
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
