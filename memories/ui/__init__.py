"""The page. Python computes and the browser draws; only page.py imports Gradio."""
