"""Exports a sentence-transformers model, pooling and all, to ONNX. The only module that uses torch.

It runs as a program: `python -m memories.models.onnx_export NAME SOURCE DESTINATION`.
"""

import json
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock
from onnxruntime.quantization import quantize_dynamic
from sentence_transformers import SentenceTransformer

from memories.models.onnx_encoder import Encoder, open_session
from memories.models.tokenizer import load_tokenizer

# An export has to give the model's own vectors for these: as cosines, in float32 and in int8.
SAMPLES = ["Where did I leave the Keys?", "ok", "我的猫叫豆腐。", "It rained for 3 days. " * 150]
EXACT, CLOSE = 0.9999, 0.98


class OneText(torch.nn.Module):
    """The model as a function of one text's token ids. Its other inputs follow from their shape."""

    def __init__(self, model: SentenceTransformer, role: str, example: dict[str, Any]) -> None:
        super().__init__()
        self.model, self.role, self.example = model, role, example

    def forward(self, ids: torch.Tensor) -> Any:
        ids = ids[None] if self.example["input_ids"].dim() == 2 else ids
        inputs = self.example | {"input_ids": ids}
        for name, value in (("attention_mask", 1), ("token_type_ids", 0)):
            if name in inputs:
                inputs[name] = torch.full_like(ids, value)
        return self.model(inputs, task=self.role)["sentence_embedding"]


def export(name: str, source: Path, folder: Path) -> None:
    # The device is named because ZeroGPU Spaces pretend to have CUDA.
    model = SentenceTransformer(str(source), device="cpu").float().eval()
    _smooth(model)
    written: dict[str, dict[str, Any]] = {}
    exact, graph = None, ""
    for role, prefix in _prefixes(name, model).items():
        example = dict(model.preprocess(SAMPLES[:1], prompt=prefix, task=role))
        ids = example["input_ids"].flatten()
        tokenizer = _tokenizer(model, source, folder / f"{role}-tokenizer.json")
        options = {
            "prefix": prefix,
            "max_tokens": int(min(model.max_seq_length or 8192, 8192)),
            "special_tokens": tokenizer.encode(prefix + SAMPLES[0]).ids == ids.tolist(),
        }
        encoder = Encoder(exact, tokenizer, **options)
        wanted = model.encode(SAMPLES, prompt=prefix, task=role, normalize_embeddings=True)
        if not exact or _cosine(encoder, wanted) < EXACT:  # most models need only one graph
            graph = f"{role}.onnx"
            _trace(OneText(model, role, example).eval(), ids, folder / graph)
            exact = open_session(folder / graph)
            if _cosine(replace(encoder, session=exact), wanted) < EXACT:
                raise ValueError("its ONNX export gives other vectors than the model")
            small = _quantized(folder / graph)
            if _cosine(replace(encoder, session=open_session(small)), wanted) >= CLOSE:
                graph = small.name
        written[role] = options | {"graph": graph}
    (folder / "encoders.json").write_text(json.dumps(written), "utf-8")


def _smooth(model: SentenceTransformer) -> None:
    """As in SmoothQuant. A few inputs of each layer are far larger than the rest, and would use up
    int8's range. They are scaled down and their weights up, which leaves the result the same."""
    largest: dict[Any, torch.Tensor] = {}

    def record(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        sizes = inputs[0].abs().flatten(0, -2).amax(0)
        largest[layer] = torch.maximum(largest.get(layer, sizes), sizes)

    layers = [each for each in model.modules() if isinstance(each, torch.nn.Linear)]
    hooks = [layer.register_forward_pre_hook(record) for layer in layers]
    model.encode(SAMPLES, batch_size=1)
    for hook in hooks:
        hook.remove()
    for layer, sizes in largest.items():
        scale = (sizes / sizes.quantile(0.9).clamp(min=1e-6)).clamp(min=1).sqrt()
        layer.weight.data *= scale
        layer.register_buffer("input_scale", 1 / scale)
        layer.register_forward_pre_hook(lambda layer, inputs: inputs[0] * layer.input_scale)


def _prefixes(name: str, model: SentenceTransformer) -> dict[str, str]:
    prompts = model.prompts
    usual = prompts.get(model.default_prompt_name or "") or ""
    document = prompts.get("document") or prompts.get("passage") or prompts.get("corpus") or usual
    query = prompts.get("query") or usual
    # The E5 models give theirs in the model card alone.
    if not (query or document) and re.search(r"\be5-(small|base|large)(?!-instruct)", name.lower()):
        query, document = "query: ", "passage: "
    return {"document": document, "query": query}


def _tokenizer(model: SentenceTransformer, source: Path, copy: Path) -> Any:
    """A large one takes 300 MB, so wherever it can be, it is the file that token counts use."""

    def rules(tokenizer: Any) -> list[Any]:
        parts = json.loads(tokenizer.to_str())
        return [parts[key] for key in ("normalizer", "pre_tokenizer", "model", "post_processor")]

    in_use, published = model.tokenizer, source / "tokenizer.json"
    in_use = getattr(in_use, "backend_tokenizer", in_use)
    if published.exists() and rules(load_tokenizer(published)) == rules(in_use):
        return load_tokenizer(published)
    in_use.save(str(copy))
    return load_tokenizer(copy)


def _trace(module: OneText, ids: torch.Tensor, path: Path) -> None:
    any_length = [{0: torch.export.Dim.DYNAMIC}]
    try:
        traced = torch.export.export(module, (ids,), dynamic_shapes=any_length)
    except RuntimeError:  # it branches on a value; this slower way follows the example's branch
        traced = torch.export.draft_export(module, (ids,), dynamic_shapes=any_length)
    program = torch.onnx.export(traced, input_names=["ids"], dynamo=True, verbose=False)
    assert program
    # With the weights in a file of their own, only the words in use are ever read into memory.
    program.save(path, external_data=True)


def _quantized(path: Path) -> Path:
    small = path.with_stem(f"{path.stem}-int8")
    quantize_dynamic(
        path,
        small,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,  # seven bits, since with eight, sums overflow on CPUs without VNNI
        use_external_data_format=True,
    )
    return small


def _cosine(encoder: Encoder, wanted: Any) -> float:
    vectors = np.array([encoder(text) for text in SAMPLES])
    return float(np.nan_to_num((vectors * wanted).sum(1) / np.linalg.norm(vectors, axis=1)).min())


def main(name: str, source: Path, destination: Path) -> None:
    """The destination appears whole or not at all, however many processes start at once."""
    draft = destination.with_suffix(".partial")
    with FileLock(destination.with_suffix(".lock")):
        if not destination.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            export(name, source, draft)
            used = (draft / "encoders.json").read_text("utf-8")
            for file in draft.glob("*.onnx*"):
                if f'"{file.name.removesuffix(".data")}"' not in used:
                    file.unlink()
            draft.rename(destination)


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
    except Exception as error:  # the parent shows this, and not torch's many warnings
        print(f"{type(error).__name__}: {error}")
        raise
