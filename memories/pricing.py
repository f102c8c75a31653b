"""What a provider charges for a call. A bill is in tokens at the price of one fresh input token."""

import re
from dataclasses import dataclass
from datetime import timedelta

from memories.errors import SpecError

# Price lists do not have these. They are from the providers' guides to prompt caching.
_SHORTEST_PREFIX = {
    r"claude-(opus-4-[56]|haiku-4-5)|gemini-.*-pro": 4096,
    r"claude-3-(5-)?haiku": 2048,
    r"deepseek": 64,
}


@dataclass(frozen=True)
class Pricing:
    caching: bool = True
    minimum: int = 1024  # tokens; a shorter prefix is never cached
    minutes: float = 5  # for which a prefix stays cached after its last use
    read: float = 0.1  # the price of a cached token, where a fresh one costs 1
    write: float = 1  # and of one that enters the cache
    # Some providers find only a prefix at which an earlier prompt ended, or the system prompt.
    breakpoints: bool = False
    model: str = ""  # whose prices these are
    input_price: float | None = None  # for a million tokens
    output_price: float | None = None

    @classmethod
    def of_model(cls, name: str) -> "Pricing":
        """Today's list prices in US dollars, from the data that comes with genai-prices."""
        from genai_prices import Usage, calc_price

        provider, _, model = name.strip().rpartition(":")
        try:
            found = calc_price(Usage(), model, provider_id=provider.lower() or None)
        except LookupError:
            raise SpecError(
                "No prices are known for “{name}”. Name a model such as gpt-4o, or one with its "
                "provider, such as openrouter:qwen/qwen-plus.",
                name=name[:80],
            ) from None

        def price(kind: str) -> float | None:
            listed = getattr(found.model_price, f"{kind}_mtok")
            return listed if listed is None else float(getattr(listed, "base", listed))

        fresh, read, write = price("input"), price("cache_read"), price("cache_write")
        if not fresh:
            raise SpecError("“{name}” has no price for input tokens.", name=name[:80])
        shortest = (n for model, n in _SHORTEST_PREFIX.items() if re.search(model, found.model.id))
        surcharge = write is not None and write > fresh
        return cls(
            caching=read is not None,
            minimum=next(shortest, cls.minimum),
            minutes=30 if surcharge and found.model.id.startswith("gpt") else cls.minutes,
            read=round((read or 0) / fresh, 4),
            write=round((write or 0) / fresh, 4) if surcharge else 1,
            breakpoints=surcharge,  # those that charge for a write are those that mark its place
            model=name.strip(),
            input_price=fresh,
            output_price=price("output"),
        )

    def cached(self, shared: int, idle: timedelta) -> int:
        """How much is cached of a prefix that was last sent this long ago."""
        in_time = idle <= timedelta(minutes=self.minutes)
        return shared if self.caching and in_time and shared >= self.minimum else 0

    def bill(self, prompt: int, output: int, cached: int = 0) -> float:
        fresh = self.write if self.caching and prompt >= self.minimum else 1
        return cached * self.read + (prompt - cached) * fresh + output * self._output

    def cost(self, bill: float) -> float | None:
        return None if self.input_price is None else bill * self.input_price / 1e6

    @property
    def _output(self) -> float:
        priced = self.input_price and self.output_price is not None
        return (self.output_price or 0) / (self.input_price or 1) if priced else 1
