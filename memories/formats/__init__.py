"""Reading and writing conversation files. A file is recognized by its content, not its name."""

from memories.formats.conversation_overview import Overview, overview
from memories.formats.parsed_chat import Chat
from memories.formats.recognize import Found, choose, decode, find_chats, read_chat

__all__ = ["Chat", "Found", "Overview", "choose", "decode", "find_chats", "overview", "read_chat"]
