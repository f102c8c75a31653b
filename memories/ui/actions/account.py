"""The visitor's Hugging Face account, as much of it as the page may know."""

from memories.ui import accounts
from memories.ui.actions.registry import action
from memories.ui.session import Session


@action()
def account(session: Session) -> dict[str, str | None]:
    owner = accounts.account_id(session.visitor)
    found = accounts.find(owner)
    return {"id": owner, "name": found.name if found else None}


@action()
def sign_out(session: Session) -> None:
    """The model stays with the conversation, so the answers that were paid for are still shown."""
    accounts.sign_out(accounts.account_id(session.visitor))
    if isinstance(session.connection.endpoint, accounts.AccountEndpoint):
        session.connection.disconnect()
        session.change()
