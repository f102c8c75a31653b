"""The visitors who signed in with Hugging Face, and the one endpoint that may use their tokens."""

import hashlib
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache

from memories.errors import KeyRefusedError, ModelError
from memories.models.completion import Completion
from memories.models.endpoint import PROVIDERS, Endpoint

ACCOUNT = "account"  # the provider that stands for the visitor's own account
UNUSED_SECONDS = 30 * 60  # as long as an idle tab keeps a key


@dataclass(frozen=True)
class Account:
    name: str
    token: str = field(repr=False)
    expires_at: float


_accounts: TTLCache[str, Account] = TTLCache(10_000, UNUSED_SECONDS)
_endpoints: weakref.WeakValueDictionary[int, "AccountEndpoint"] = weakref.WeakValueDictionary()
_lock = threading.RLock()


def account_id(visitor: str) -> str:
    """It goes in an address, where the visitor's secret must not."""
    return hashlib.sha256(f"account:{visitor}".encode()).hexdigest()


def find(owner: str) -> Account | None:
    with _lock:
        account = _accounts.pop(owner, None)
        if account is None or account.expires_at <= time.time():
            return None
        _accounts[owner] = account  # which starts its time afresh
        return account


def sign_in(owner: str, account: Account) -> None:
    with _lock:
        sign_out(owner)
        _accounts[owner] = account


def sign_out(owner: str) -> None:
    """In all of the visitor's tabs, calls under way stop, and later ones are refused."""
    with _lock:
        _accounts.pop(owner, None)
        for endpoint in list(_endpoints.values()):
            if endpoint.owner == owner:
                endpoint.stop()


class AccountEndpoint(Endpoint):
    """Inference Providers. It looks the token up before each call, so it obeys a sign-out, and
    works again after a new sign-in."""

    def __init__(self, visitor: str) -> None:
        super().__init__(PROVIDERS["huggingface"].base_url, charge=lambda *_: self._take_token())
        self.owner = account_id(visitor)
        self._take_token()
        with _lock:
            _endpoints[id(self)] = self

    def complete(self, *args: Any, **kwargs: Any) -> Completion:
        with self._explaining_refusals():
            return super().complete(*args, **kwargs)

    def models(self) -> list[str]:
        with self._explaining_refusals():
            return super().models()

    def _take_token(self) -> None:
        if not (account := find(self.owner)):
            raise ModelError(
                "You are not signed in with Hugging Face, or your sign-in has expired. Sign in from the model settings."
            )
        self.key = account.token

    @contextmanager
    def _explaining_refusals(self) -> Iterator[None]:
        """The usual messages speak of a key, which this visitor never had."""
        try:
            yield
        except KeyRefusedError:
            with _lock:  # so that the model settings offer a new sign-in
                if (account := _accounts.get(self.owner)) and account.token == self.key:
                    del _accounts[self.owner]
            raise ModelError(
                "Hugging Face no longer accepts your sign-in. Sign in again from the model settings."
            ) from None
        except ModelError as error:
            if "credits" in str(error):
                raise ModelError(
                    "Your Hugging Face account has no inference credit left. See huggingface.co/settings/billing."
                ) from None
            raise
