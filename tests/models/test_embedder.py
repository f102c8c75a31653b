"""The ONNX export against sentence-transformers itself, which runs in a process of its own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from memories.errors import ModelError
from memories.models.embedder import LocalEmbedder, default_embedder
from memories.settings import DEFAULT_MODEL

TEXTS = ["who am I", "Mañana vuelo a Lima.", "周四去看牙医", "A ferry leaves at nine. " * 90]
REFERENCE = """
import json, sys
from sentence_transformers import SentenceTransformer
name, texts = sys.argv[1], json.loads(sys.argv[2])
model = SentenceTransformer(name, device="cpu")
vectors = [each(texts, normalize_embeddings=True) for each in (model.encode_query, model.encode_document)]
print(json.dumps([each.tolist() for each in vectors]))
"""
# Small models with random weights, put together in the less usual ways.
BUILD = """
import sys
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules
from transformers import AutoTokenizer, BertConfig, BertModel
folder, tokenizer = sys.argv[1], AutoTokenizer.from_pretrained("intfloat/e5-small-v2")
config = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
BertModel(config).save_pretrained(f"{folder}/bert")
tokenizer.save_pretrained(f"{folder}/bert")
parts = [
    modules.Transformer(f"{folder}/bert", max_seq_length=24),
    modules.Pooling(32, ["max", "mean"], include_prompt=False),
    modules.Dense(64, 16),
]
SentenceTransformer(modules=parts, prompts={"query": "find this for me: "}).save(f"{folder}/prompted")
static = modules.StaticEmbedding(tokenizer, embedding_dim=16)
SentenceTransformer(modules=[static]).save(f"{folder}/static")
"""


def python(script, *arguments, **environment):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def least_cosine(embedder):
    wanted = np.array(json.loads(python(REFERENCE, embedder.name, json.dumps(TEXTS))))
    return (np.array([embedder.queries(TEXTS), embedder.documents(TEXTS)]) * wanted).sum(-1).min()


@pytest.fixture(scope="module")
def unusual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    python(BUILD, folder)
    return folder


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("memories.models.onnx_encoder.user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path


def test_the_default_model_gives_the_vectors_of_sentence_transformers():
    assert least_cosine(default_embedder()) > 0.995


def test_a_model_keeps_its_own_pooling_layers_prompt_and_length(unusual, empty_cache):
    assert least_cosine(LocalEmbedder(str(unusual / "prompted"))) > 0.995


def test_two_starts_share_one_export_and_a_damaged_one_is_made_again(unusual, empty_cache):
    first, second = (LocalEmbedder(str(unusual / "static")) for _ in range(2))
    loading = first.start(), second.start()
    [folder] = {each.result() for each in loading}
    assert [path for path in empty_cache.iterdir() if path.is_dir()] == [folder]
    next(folder.glob("*.onnx")).write_bytes(b"cut short")
    assert least_cosine(LocalEmbedder(first.name)) > 0.995


def test_a_model_that_gives_its_prefixes_in_its_card_alone_gets_them():
    e5 = LocalEmbedder("intfloat/e5-small-v2")
    assert 0.8 < e5.query("who am I") @ e5.documents(["who am I"])[0] < 0.99


@pytest.mark.parametrize("is_folder", [False, True])
def test_an_embedder_that_cannot_be_had_is_named(is_folder, empty_cache):
    name = str(empty_cache) if is_folder else "not a model name"
    with pytest.raises(ModelError, match=r"The embedder .+ could not be loaded: \w+"):
        LocalEmbedder(name).query("hello")


def test_a_vector_depends_on_its_own_text_alone():
    jobs = [[f"Note {n} is about {topic}." for n in range(20)] for topic in ("rain", "bread") * 2]
    with ThreadPoolExecutor(len(jobs)) as pool:
        together = list(pool.map(default_embedder().documents, jobs))
    alone = LocalEmbedder(DEFAULT_MODEL)
    for texts, vectors in zip(jobs, together, strict=True):
        assert np.array_equal(vectors, [alone.query(text) for text in texts])


def test_torch_stays_out_of_the_process_that_runs_faiss(tmp_path):
    default_embedder().start().result()
    script = (
        "import sys, memories; memory = memories.Vector(); memory.save(memories.Turn('Hello'));"
        "memory.recall('Hi'); print('faiss' in sys.modules, 'torch' in sys.modules)"
    )
    assert python(script, HF_HUB_OFFLINE="1").split() == ["True", "False"]
