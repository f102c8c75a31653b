"""Attention for a batch with no padding.

The new tokens of all prompts go through the model as one row, so its weights are read once for
them all. Only attention takes them apart: each prompt attends to its own keys and values.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


class KeyValues:
    """What each layer has computed for one sequence, in room that is set aside once."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.length = 0
        self._layers: dict[int, Tensor] = {}  # (key or value, head, token, feature)

    @property
    def bytes(self) -> int:
        return sum(layer.nbytes for layer in self._layers.values())

    def start_from(self, other: "KeyValues", length: int) -> None:
        for index, layer in other._layers.items():
            self.extend(index, layer[:, :, :length])
        self.length = length

    def extend(self, index: int, new: Tensor) -> Tensor:
        """All of a layer's keys and values, with the new ones. `length` moves after the last layer."""
        _, heads, count, features = new.shape
        if index not in self._layers:
            self._layers[index] = new.new_empty(2, heads, self.capacity, features)
        whole = self._layers[index][:, :, : self.length + count]
        whole[:, :, self.length :] = new
        return whole


def packed_attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    sequences: list[tuple[KeyValues, int]],
    scaling: float | None = None,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """For transformers' `AttentionInterface`. Each sequence comes with its count of new tokens."""
    counts = [count for _, count in sequences]
    queries, pairs = torch.split(query, counts, 2), torch.split(torch.cat([key, value]), counts, 2)
    heads, groups = key.shape[1], query.shape[1] // key.shape[1]
    outputs = []
    for (cache, count), own, new in zip(sequences, queries, pairs, strict=True):
        keys, values = cache.extend(module.layer_idx, new).chunk(2)
        mask = None
        if count > 1 or sliding_window:
            positions = torch.arange(cache.length + count, device=query.device)
            distance = positions[cache.length :, None] - positions
            mask = (distance >= 0) & (distance < (sliding_window or len(positions)))
            mask = mask.repeat(groups, 1)
        # Query heads that share a key head are stacked, which saves copying the keys for each.
        stacked = own.reshape(1, heads, groups * count, -1)
        output = scaled_dot_product_attention(stacked, keys, values, mask, scale=scaling)
        outputs.append(output.reshape(1, heads * groups, count, -1))
    return torch.cat(outputs, 2).transpose(1, 2).contiguous(), None
