"""The playground as a Gradio app. Hugging Face Spaces runs this file, and `gradio app.py` reloads it."""

import sys

from memories.cli import main
from memories.ui import PlaygroundBlocks, add_api, playground

with PlaygroundBlocks() as demo:
    playground()
    add_api()

if __name__ == "__main__":
    # This is demo.launch() with the options of `memories serve`.
    status = main(["serve", *sys.argv[1:]], demo)
    if status:  # reload mode runs this file again, and must not be told to exit
        sys.exit(status)
