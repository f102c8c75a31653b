"""The presets of the model dialog. Nothing else depends on which provider an address belongs to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    label: str
    base_url: str
    model: str


PROVIDERS = {
    "openai": Provider("OpenAI", "https://api.openai.com/v1", "gpt-6-luna"),
    "qwen": Provider(
        "Qwen (DashScope, China)", "https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"
    ),
    "qwen-intl": Provider(
        "Qwen (DashScope, international)",
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        "qwen-plus",
    ),
    "huggingface": Provider(
        "Hugging Face", "https://router.huggingface.co/v1", "openai/gpt-oss-20b"
    ),
    "ollama": Provider("Ollama", "http://localhost:11434/v1", "llama3.2"),
}
