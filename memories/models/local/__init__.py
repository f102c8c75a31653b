"""A chat model that runs on this machine, through transformers.

`endpoint.py` is what a conversation calls, and `engine.py` generates. The engine runs in a child
process (`child_process.py` starts `worker.py`), or on a ZeroGPU Space under `zero_gpu.py`.
"""
