"""Chat models with random weights and a real tokenizer. They load at once, and never stop talking."""

from memories.models.download import chat_model_folder

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
# It marks thinking and tools as the default model's template does.
TEMPLATE = """{% for m in messages %}<|im_start|>{{ m.role }}
{{ m.content }}{% for c in m.tool_calls %}<tool_call>{{ c.function.arguments }}{% endfor %}<|im_end|>
{% endfor %}<|im_start|>assistant
{% if enable_thinking is false %}<think></think>{% endif %}"""


def save_tiny_model(folder, kind="qwen3", **options):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(chat_model_folder(SMALLEST, lambda _: None))
    tokenizer.add_tokens(["<think>", "</think>", "<tool_call>"])
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(folder)
    config = AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        eos_token_id=tokenizer.eos_token_id,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=16,
        max_position_embeddings=8192,
        initializer_range=0.3,  # large enough for every token of a prompt to matter
        **options,
    )
    torch.manual_seed(0)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder
