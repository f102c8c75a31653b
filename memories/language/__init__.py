"""Plain-text handling for English and Chinese, with no model behind it."""
