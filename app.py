"""Starts the page. Hugging Face Spaces runs this file."""

import sys

from memories.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
