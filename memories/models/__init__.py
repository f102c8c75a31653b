"""The token counter, the embedder, chat endpoints, and the built-in stand-ins for a chat model."""

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
