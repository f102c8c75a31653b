"""What a visitor may do. Anyone who is not at this machine gets the public policy."""

import ipaddress
import threading
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from cachetools import TTLCache

from memories import limits
from memories.comparison import Comparison
from memories.conversation import Conversation
from memories.errors import LimitError, ModelError, PlaygroundError
from memories.formats import Overview
from memories.models.endpoint import PROVIDERS, Provider
from memories.phrases import say
from memories.settings import settings

HOST = "host"  # the provider that stands for the host's own model
PUBLIC_TTL = 7 * 86_400


@dataclass(frozen=True)
class Policy:
    public: bool = False
    providers: Mapping[str, Provider] = field(default_factory=lambda: PROVIDERS)
    typed_characters: int = limits.MESSAGE_CHARACTERS
    file_bytes: int = limits.FILE_BYTES
    unpacked_bytes: int = limits.UNPACKED_BYTES
    file_chats: int = limits.CONVERSATIONS
    turns: int = limits.TURNS
    characters: int = 100_000_000
    sweep_turns: int = limits.TURNS
    saved: int = 10_000

    def admit(self, conversation: Conversation) -> None:
        limits.check(len(conversation.turns), self.turns, say("Number of turns"))
        said = sum(len(turn.text) for turn in conversation.turns) + len(conversation.notes)
        limits.check(said, self.characters, say("Characters in the conversation"))

    def admit_sweep(self, conversation: Conversation) -> None:
        limits.check(len(conversation.turns), self.sweep_turns, say("Turns in a sweep"))

    def admit_batch(self, chats: Sequence[Overview], sweeps: bool) -> None:
        """In public, the chats together may be as large as one conversation."""
        if self.public:
            turns, characters = sum(c.turns for c in chats), sum(c.characters for c in chats)
            most = self.sweep_turns if sweeps else self.turns
            limits.check(turns, most, say("Turns in these conversations"))
            limits.check(characters, self.characters, say("Characters in these conversations"))

    def admit_results(self, comparison: Comparison) -> None:
        """As JSON they hold each fact's whole prompt."""
        size = sum(lane.steps[-1].after.tokens for lane in comparison.lanes if lane.steps)
        facts = len(comparison.conversation.facts)
        limits.check(size * facts, self.characters, say("Tokens in the export"))


PUBLIC_LIMITS = Policy(
    public=True,
    providers={},
    typed_characters=20_000,
    file_bytes=20_000_000,
    unpacked_bytes=50_000_000,
    file_chats=10_000,
    turns=10_000,
    characters=5_000_000,
    sweep_turns=2_000,
    saved=200,
)


def public_policy() -> Policy:
    listed = [name.strip() for name in settings().endpoints.split(",")]
    providers: dict[str, Provider] = {}
    for name in filter(None, listed):
        if name not in PROVIDERS and not name.startswith(("http://", "https://")):
            raise PlaygroundError(
                "MEMORIES_ENDPOINTS takes addresses and these names: {known}. It has “{name}”.",
                known=", ".join(PROVIDERS),
                name=name,
            )
        key = name if name in PROVIDERS else f"listed-{len(providers) + 1}"
        providers[key] = PROVIDERS.get(name) or Provider(urlsplit(name).hostname or key, name, "")
    return replace(PUBLIC_LIMITS, providers=providers)


def host_provider() -> Provider | None:
    """Naming a model is what turns the host's key on. A key alone does nothing."""
    if not (model := settings().host_model):
        return None
    return Provider(model, settings().host_url or PROVIDERS["openai"].base_url, model)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address((host or "").strip("[]")).is_loopback
    except ValueError:
        return False


def reachable_by_others(host: str, share: bool) -> bool:
    on_a_space = bool(settings().space_id) or settings().system == "spaces"
    return share or on_a_space or settings().public or not is_loopback(host)


def is_remote(headers: Mapping[str, str]) -> bool:
    """A proxy or tunnel in front of a loopback server leaves traces such as these."""
    addresses = [f"//{headers.get('host', '')}", headers.get("origin") or "//localhost"]
    traces = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
    forwarded = any(name in headers for name in traces)
    return forwarded or not all(is_loopback(urlsplit(address).hostname) for address in addresses)


class Allowance:
    """Tokens a day on the host's key, for each visitor and for all of them together."""

    def __init__(self) -> None:
        self._each = settings().visitor_tokens
        self._total = settings().total_tokens
        self._spent: Counter[str] = Counter()
        self._since = time.monotonic()
        self._lock = threading.Lock()

    def spend(self, visitor: str, tokens: int) -> None:
        with self._lock:
            if time.monotonic() - self._since > 86_400:
                self._spent, self._since = Counter(), time.monotonic()
            if self._spent.total() + tokens > self._total:
                raise ModelError("Today's allowance on the host's model is used up.")
            if self._spent[visitor] + tokens > self._each:
                raise ModelError("You have used your allowance on the host's model for today.")
            self._spent[visitor] += tokens


class Throttle:
    """A burst of requests is fine; a steady stream of them is not."""

    def __init__(self, burst: int = 100, per_second: float = 5) -> None:
        self._burst, self._per_second = burst, per_second
        self._buckets: TTLCache[str, tuple[float, float]] = TTLCache(100_000, burst / per_second)
        self._lock = threading.Lock()

    def take(self, visitor: str, cost: float = 1) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.get(visitor, (self._burst, now))
            left = min(left + (now - then) * self._per_second, self._burst)
            if left < cost:
                raise LimitError("That was too much at once. Wait a few seconds.")
            self._buckets[visitor] = (left - cost, now)
