"""The memories in your own LangChain code: one for each session, around a runnable or an agent."""
