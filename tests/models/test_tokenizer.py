import pytest

from memories.errors import ModelError
from memories.models.tokenizer import load_counter


def test_the_counter_does_not_stop_at_the_embedders_limit(counter):
    assert counter.count("word " * 600) == 600
    assert counter.count("<s>") > 1


@pytest.mark.parametrize("name", ["tiktoken:no_such_encoding", "not a model name"])
def test_a_tokenizer_that_cannot_be_had_is_named(name):
    with pytest.raises(ModelError, match=f"The tokenizer {name} could not be loaded: ."):
        load_counter(name)
