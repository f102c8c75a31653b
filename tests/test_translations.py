"""The English in the code is one catalogue, and translations/zh.yaml is the other."""

import ast
import json
import re
from dataclasses import astuple

from memories import errors
from memories.language.words import is_chinese
from memories.phrases import catalogue, say
from memories.strategies import REGISTRY, Guide
from tests.support import ROOT

SPEAKERS = {"say", "__init__", *(name for name in vars(errors) if name.endswith("Error"))}


def english():
    for path in sorted((ROOT / "memories").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name in SPEAKERS:
                    yield node.args[0].value
    for path in sorted((ROOT / "memories").rglob("*.js")):
        yield from map(
            json.loads, re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', path.read_text("utf-8"))
        )
    for strategy in REGISTRY.values():
        if strategy.__module__.startswith("memories."):
            yield from astuple(strategy.guide)[:4]
            yield from (
                strategy.guide.title,
                strategy.guide.group,
                strategy.guide.today,
                Guide.group,
            )
            yield from [strategy.guide.langchain] if " " in strategy.guide.langchain else []
            yield from (field.description for field in strategy.Settings.model_fields.values())


def test_every_sentence_has_a_translation_and_none_is_left_over():
    assert set(english()) ^ set(catalogue("zh")) == set()


def test_a_translation_is_chinese_and_has_the_same_values():
    for source, translated in catalogue("zh").items():
        slots = [set(re.findall(r"\{\w+\}", text)) - {"{th}"} for text in (source, translated)]
        assert slots[0] == slots[1], source
        assert is_chinese(translated) or not re.search("[a-z]", re.sub(r"\{\w+\}", "", source)), (
            source
        )


def test_plurals_follow_their_number():
    assert [str(say("{count} turn(s)", count=count)) for count in (1, 2)] == ["1 turn", "2 turns"]
