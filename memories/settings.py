"""Every environment variable that the package reads. docs/hosting.md explains each."""

import re
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator, Field, NonNegativeInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from memories.errors import PlaygroundError, StoreError

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400}


def _seconds(text: str) -> float | None:
    if match := re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhd]?)", text.strip().lower()):
        return float(match[1]) * _SECONDS[match[2]]
    if text.strip():
        raise StoreError("MEMORIES_TTL is a time such as 90m, 12h or 7d, not “{text}”.", text=text)
    return None


# A slip of the keyboard must not turn the public limits off, so any other word is a yes.
Switch = Annotated[bool, BeforeValidator(lambda text: text.lower() not in ("0", "false"))]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MEMORIES_", env_ignore_empty=True, validate_default=False, frozen=True
    )

    embedder: str = DEFAULT_MODEL
    tokenizer: str = DEFAULT_MODEL
    store: str | None = Field(default=None, repr=False)  # its URL can hold a password
    ttl: Annotated[float | None, BeforeValidator(_seconds)] = None

    public: Switch = False
    endpoints: str = ""
    host_model: str | None = None
    host_url: str | None = None
    visitor_tokens: NonNegativeInt = 100_000
    total_tokens: NonNegativeInt = 2_000_000

    # These belong to other programs, and keep their names.
    openai_api_key: SecretStr = Field(default=SecretStr(""), validation_alias="OPENAI_API_KEY")
    space_id: str = Field(default="", validation_alias="SPACE_ID")
    space_host: str = Field(default="", validation_alias="SPACE_HOST")
    system: str = Field(default="", validation_alias="SYSTEM")
    zero_gpu: Switch = Field(default=False, validation_alias="SPACES_ZERO_GPU")
    ollama_host: str = Field(default="localhost", validation_alias="OLLAMA_HOST")


@cache
def settings() -> Settings:
    """Read when it is first needed, and then kept."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise PlaygroundError(
            "{name} must be a whole number, not “{text}”.",
            name=f"MEMORIES_{problem['loc'][0]}".upper(),
            text=problem["input"],
        ) from None
