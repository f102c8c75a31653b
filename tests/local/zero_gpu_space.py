"""Runs app.py under the real `spaces` package, with the CPU in the place of the GPU.

Only the two steps that need a card are replaced: opening it, and copying the weights onto it.
"""

import runpy

import spaces.zero.torch as gpu
from spaces.zero.torch.patching import cuda_aliases

weights, pack = [], gpu.pack


def keep_and_pack():
    weights.extend(cuda_aliases.items())
    assert weights, "the model was not put on cuda before the launch"
    return pack()


def move(callback):
    for placeholder, tensor in weights:
        placeholder.data = tensor


gpu.pack, gpu.move, gpu.init = keep_and_pack, move, lambda uuid: None
runpy.run_path("app.py", run_name="__main__")
