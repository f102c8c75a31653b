from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from memories.errors import ModelError
from memories.models import encoder
from memories.models.embedder import LocalEmbedder, default_embedder
from memories.models.tokenizer import load_counter


def test_the_counter_does_not_stop_at_the_embedders_limit(counter):
    assert counter.count("word " * 600) == 600
    assert counter.count("<s>") > 1


@pytest.mark.parametrize("name", ["tiktoken:no_such_encoding", "not a model name"])
def test_a_tokenizer_that_cannot_be_had_is_named(name):
    with pytest.raises(ModelError, match=f"The tokenizer {name} could not be loaded: ."):
        load_counter(name)


def test_an_embedder_that_cannot_be_had_is_named():
    with pytest.raises(ModelError, match=r"The embedder not a model name could not be loaded: ."):
        LocalEmbedder("not a model name").query("hello")


def test_long_and_short_jobs_at_once_each_get_their_own_vectors():
    topics = ["rain", "bread", "tides", "violins", "taxes", "glaciers"]
    jobs = [[f"Note {n} is about {topic}." for n in range(120)] for topic in topics[:2]]
    jobs += [[f"Tell me about {topic}.", f"Job {n}"] for n, topic in enumerate(topics)]
    embedder = default_embedder()
    with ThreadPoolExecutor(len(jobs)) as pool:
        results = list(pool.map(embedder.documents, jobs))
    for texts, vectors in zip(jobs, results, strict=True):
        alone = encoder.encode(embedder.name, True, texts)
        assert ((vectors * alone).sum(axis=1) / np.linalg.norm(alone, axis=1)).min() > 0.999


def test_a_model_that_was_trained_with_prefixes_gets_them():
    e5 = LocalEmbedder("intfloat/e5-small-v2")
    question, passage = e5.query("who am I"), e5.documents(["who am I"])[0]
    by_hand = encoder.encode(e5.name, True, ["query: who am I", "passage: who am I"])
    assert np.diag(by_hand @ np.array([question, passage]).T).min() > 0.999 > question @ passage
