"""Finding an Ollama that runs on this machine."""

import json
from http.client import HTTPException
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from memories.settings import settings

PORT = 11434
SECONDS = 1


def address() -> str:
    """OLLAMA_HOST can leave out the scheme, the host or the port."""
    given = settings().ollama_host.strip()
    parts = urlsplit(given if "://" in given else f"//{given}")
    host = "localhost" if parts.hostname in (None, "0.0.0.0", "::") else parts.hostname or ""
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, PORT)
    host = f"[{host}]" if ":" in host else host
    return (
        f"{'https' if parts.scheme == 'https' else 'http'}://{host}:{port}{parts.path.rstrip('/')}"
    )


def chat_models() -> list[str]:
    """Empty if no Ollama answers. It lists its embedders too, which only their names give away."""
    try:
        with build_opener(ProxyHandler({})).open(f"{address()}/api/tags", timeout=SECONDS) as reply:
            models = json.load(reply)["models"]
        return [
            str(model["name"])
            for model in models
            if "embed" not in model["name"] and "bert" not in model["details"]["family"]
        ]
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return []
