"""Loading a model from its folder, on the best device and in the number format that suits it."""

import time
import timeit
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

from memories.errors import ModelError
from memories.models.local.attention import packed_attention
from memories.models.local.chat_template import ChatTemplate

ATTENTION_LAYERS = {"full_attention", "sliding_attention"}


@dataclass(frozen=True)
class LoadedModel:
    network: Any
    template: ChatTemplate
    context_tokens: int
    end_tokens: frozenset[int]


def load(folder: Path, dtype: torch.dtype | None = None) -> LoadedModel:
    """No code comes from the folder: neither its own modules, nor pickled weights."""
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if not tokenizer.chat_template:
        raise ModelError("It has no chat template. Choose a model that is tuned for chat.")
    device = best_device()
    network: Any = AutoModelForCausalLM.from_pretrained(
        folder, dtype=dtype or best_dtype(device), use_safetensors=True, trust_remote_code=False
    )
    config = network.config.get_text_config()
    if (
        not network.is_backend_compatible()
        or not set(getattr(config, "layer_types", None) or ()) <= ATTENTION_LAYERS
        or getattr(config, "attn_logit_softcapping", None)
        or any(name.endswith(".sinks") for name, _ in network.named_parameters())
    ):
        raise ModelError(
            "Its kind, {kind}, has more than plain attention. Serve it with Ollama instead.",
            kind=config.model_type,
        )
    AttentionInterface.register("packed", packed_attention)
    network.set_attn_implementation("packed")
    if device == "cpu" and network.dtype == torch.float32 and torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        for layer in (each for each in network.modules() if type(each) is torch.nn.Linear):
            layer.forward = partial(_linear, layer)  # type: ignore[method-assign]
    ends = network.generation_config.eos_token_id
    return LoadedModel(
        network.to(device),
        ChatTemplate(tokenizer),
        config.max_position_embeddings,
        frozenset([tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])]),
    )


def _linear(layer: torch.nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    """From three rows on, oneDNN multiplies about a third faster than torch's default does."""
    if inputs.numel() < 3 * layer.in_features:
        return torch.nn.functional.linear(inputs, layer.weight, layer.bias)
    return torch.nn.functional.linear(inputs.to_mkldnn(), layer.weight, layer.bias).to_dense()


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def best_dtype(device: str) -> torch.dtype:
    """bfloat16 halves the memory, but is several times slower where it has to be emulated."""
    if device == "cuda":
        return torch.bfloat16 if torch.cuda.get_device_capability() >= (8, 0) else torch.float16
    if device == "mps":
        return torch.bfloat16 if torch.backends.mps.is_macos_or_newer(14, 0) else torch.float16
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # one thread's own time does not depend on what else is running
    fastest = min((torch.bfloat16, torch.float32), key=_seconds_to_multiply)
    torch.set_num_threads(threads)
    return fastest


def _seconds_to_multiply(dtype: torch.dtype) -> float:
    inputs, weights = torch.ones(128, 1024, dtype=dtype), torch.ones(1024, 1024, dtype=dtype)
    multiply = partial(torch.nn.functional.linear, inputs, weights)
    return min(timeit.repeat(multiply, timer=time.thread_time, repeat=3, number=10))
