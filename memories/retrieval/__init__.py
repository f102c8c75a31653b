"""Searching past messages: a vector index, BM25, and the features that `hybrid` weighs."""
