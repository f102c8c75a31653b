"""The tokenizer, the embedder, chat endpoints, and the answers saved from them."""
