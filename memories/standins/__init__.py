"""What takes the place of a language model when there is none. None of it is one."""
