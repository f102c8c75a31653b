import random
import re
from contextlib import suppress
from typing import get_args

import pytest

from memories import Keyword, PlaygroundError, Window, create
from memories.errors import SpecError
from memories.strategies import REGISTRY, spec
from tests.strategies.support import OURS

CHARACTERS = "ab 猫,|=():\"'\\*\n{}-"


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("window", "k", 3),
        (" Window : K = 5 ", "k", 5),
        ("window：k=5", "k", 5),
        ("window(k=5)", "k", 5),
        ("keyword:words=name|birthday", "words", ("name", "birthday")),
        ('keyword:words=don\'t|"a,b|c"', "words", ("don't", "a,b|c")),
        ("weighted:k=3,weights=name*10|like*5", "weights", ("name*10", "like*5")),
        ("summary:prompt='Short, please (very).'", "prompt", "Short, please (very)."),
        ("expiring:days=0.5,compress=true", "compress", True),
        ("combined:of=window(k=2)|vector,max_tokens=300", "of", ("window(k=2)", "vector(k=3)")),
    ],
)
def test_specs_are_read_as_people_write_them(text, key, value):
    assert getattr(create(text), key) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("windoe", "no memory named “windoe”. Choose from: none, buffer"),
        ("", "no memory named"),
        ("window:3", "key=value"),
        ("window:size=3", "no setting size. Its settings: k, max_tokens."),
        ("buffer:max_tokens=3", "Its settings: none."),
        ("window:k=-1", "k must be at least 0, not '-1'"),
        ("window:k=99999999", "at most 10000"),
        ("window:k=two", "a whole number"),
        ("window:k=1,k=2", "given twice"),
        ("window(k=2", "bracket is not closed"),
        pytest.param(" " * 3000 + "(", "bracket is not closed", id="spaces"),
        ("expiring:days=nan", "a number"),
        ("expiring:compress=maybe", "true or false"),
        ("summary:preset=poetry", "'general', 'technical'"),
        ('summary:prompt="open', "quote is not closed"),
        ('summary:prompt="C:\\path"', "backslash twice"),
        ("weighted:weights=name", "word*number"),
        ("combined:of=", "from 1 to 6"),
        ("combined:of=combined", "none of them combined"),
        ("combined:of=window(k=x)", "In window, k must be"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(text, message):
    with pytest.raises(SpecError, match=re.escape(message)):
        create(text)


def test_settings_given_in_python_are_checked_too():
    with pytest.raises(SpecError, match="at least 0"):
        Window(k=-1)
    with pytest.raises(SpecError, match="words must be a list"):
        Keyword(words="name")


def noise(chance):
    return "".join(chance.choices(CHARACTERS, k=chance.randint(0, 8)))


def random_settings(chance, strategy):
    def value(key, kind):
        if key == "of":
            parts = [REGISTRY[name] for name in chance.sample(OURS, 3) if name != "combined"]
            return [spec.write(part, random_settings(chance, part), nested=True) for part in parts]
        if spec.is_list(strategy, key):
            ending = "a*-2.5" if key == "weights" else ""
            words = [noise(chance) for _ in range(chance.randint(0, 3))]
            return [word.replace("\n", "") + ending if ending else word for word in words]
        if key == "preset":
            return chance.choice(get_args(kind))
        simple = {str: noise(chance), bool: chance.random() < 0.5, float: chance.random() * 30}
        return simple.get(kind, chance.randint(1, 1000))

    fields = strategy.Settings.model_fields.items()
    return {key: value(key, field.annotation) for key, field in fields if chance.random() < 0.7}


@pytest.mark.parametrize("name", OURS)
def test_a_written_spec_reads_back_the_same(name):
    chance, strategy = random.Random(name), REGISTRY[name]
    for _ in range(150):
        settings = strategy.checked(random_settings(chance, strategy))
        for nested in (False, True):
            assert spec.parse(spec.write(strategy, settings, nested)) == (strategy, settings)


def test_noise_is_read_or_refused_but_never_crashes():
    chance = random.Random(0)
    for _ in range(3000):
        opening = chance.choice(["", "window", "keyword:words=", "combined:of=", "summary(prompt="])
        with suppress(PlaygroundError):
            spec.parse(opening + noise(chance))
