"""Our own words in a prompt follow the language of the conversation."""

import re

import pytest

from memories import Turn, create
from memories.conversation import Conversation, ToolCall
from memories.models.model_set import ModelSet
from memories.models.tokenizer import TokenCounter
from memories.strategies.shared.running_summary import PRESETS
from tests.strategies.support import CHAT, LIMITED, OURS, Scripted, played

CHINESE = [
    Turn("我叫王小明，住在杭州。", "你好，你的会员号是48213。"),
    Turn("我的猫叫豆腐。", "猫是很好的伙伴。"),
    Turn("查一下余额。", "还有320元。", tools=(ToolCall.of("查询", {}, '{"余额": 320}'),)),
    Turn("88061", "收到，订单88061明天送到。"),
]


@pytest.mark.parametrize("name", OURS)
def test_a_chinese_conversation_gets_no_english(name):
    memory = played(name, CHINESE)
    memory.add_notes("我的猫每天吃两顿。")
    assert re.findall("[A-Za-z]+", memory.recall("我的猫叫什么？").text()) == []


def test_retrieved_turns_have_chinese_labels():
    assert played("vector", CHINESE[2:3]).recall("余额").system_lines() == [
        "前文：",
        '用户：查一下余额。\n工具调用：查询 {}\n工具结果：{"余额": 320}\n助手：还有320元。',
    ]


def test_a_mark_lasts_through_later_rewrites():
    assert "助手：你好，你的会员号是48213。" in played("summary", CHINESE).recall("").summary


def test_a_chinese_name_leaves_an_english_conversation_english():
    memory = played("vector", [Turn("My name is 王小明.", "Hello!")])
    assert (
        memory.recall("name").text() == "Said earlier:\nUser: My name is 王小明.\nAssistant: Hello!"
    )


@pytest.mark.parametrize("name", LIMITED)
@pytest.mark.parametrize("limit", [12, 25, 40, 90])
def test_a_mixed_conversation_stays_within_the_limit(name, limit, counter):
    turns = [turn for pair in zip(CHAT, CHINESE, strict=False) for turn in pair]
    context = played(f"{name}:max_tokens={limit}", turns).recall("我的猫叫什么？")
    used = sum(map(counter.line, context.system_lines())) + context.kept.tokens
    assert used <= context.tokens <= limit


def test_a_heading_stays_english_where_the_chinese_one_takes_more_tokens():
    in_bytes = TokenCounter("bytes", lambda text: len(text.encode()))
    memory = create("summary", models=ModelSet(in_bytes))
    memory.save(CHINESE[0])
    assert memory.recall("").system_lines()[0] == "Summary:"


@pytest.mark.parametrize("memory", ["profile", *(f"summary:preset={name}" for name in PRESETS)])
def test_the_summarizer_is_instructed_in_chinese(memory):
    llm = Scripted(script=["摘要"])
    played(memory, [Turn("我叫李明。", "你好。"), Turn("我住在青岛。", "好地方。")], llm=llm)
    assert "记录：摘要" in llm.prompts[1]
    assert re.findall("[A-Za-z]+", "".join(llm.prompts)) == []


def test_a_profiles_padding_is_not_shown_to_the_model_again():
    llm = Scripted(script=["- Name: Ana\n- Age: Unknown\n- Name: Ana\n- Band: Unknown Pleasures"])
    played("profile", [Turn("I'm Ana."), Turn("Hello.")], llm=llm)
    assert llm.prompts[1].startswith("Earlier: - Name: Ana\n- Band: Unknown Pleasures\n\n")


def test_a_summary_can_be_told_to_pick_sentences_though_it_has_a_model():
    llm = Scripted()
    assert played("summary:picked=true", [Turn("I'm Ana.")], llm=llm).summary == "I'm Ana."
    assert llm.prompts == []


def test_a_preset_steers_the_built_in_summarizer_in_chinese():
    turns = [Turn("我的合同还有3页没看。"), Turn("我的药物还有3盒没吃。")]
    for preset, turn in zip(["legal", "medical"], turns, strict=True):
        assert played(f"summary:max_tokens=16,preset={preset}", turns).summary == turn.user


def test_the_greeting_is_introduced_in_its_own_language():
    assert Conversation(greeting="你好！").instructions == "你在对话开头说过：你好！"
    assert Conversation(greeting="Hi!").instructions == "You opened the conversation with: Hi!"
