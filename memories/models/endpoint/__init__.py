"""Any OpenAI-compatible chat endpoint, through langchain-openai."""

from memories.models.endpoint.client import Endpoint
from memories.models.endpoint.dialect import EFFORTS
from memories.models.endpoint.providers import PROVIDERS, Provider
from memories.models.endpoint.tool_rounds import follow_up

__all__ = ["EFFORTS", "PROVIDERS", "Endpoint", "Provider", "follow_up"]
