"""Why a call failed, in plain words and without the key."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from memories.errors import KeyRefusedError, ModelError

OVERFLOW = re.compile(
    r"context.?(length|window|size|limit)|input length|(prompt|input) is too long"
    r"|input tokens? (count|exceed)|maximum prompt length|exceeded model token limit",
    re.IGNORECASE,
)
FILTERED = re.compile(r"content.(filter|policy|management)|data.?inspection", re.IGNORECASE)
BAD_KEY = re.compile(r"api.key not valid|(invalid|incorrect|valid) api.key", re.IGNORECASE)


class BrokeOff(Exception):
    """The stream ended before the reply did."""


class FellSilent(Exception):
    """The reply began, and then nothing came."""


class NotAnApi(Exception):
    """The address answered with something else, such as a web page."""


@dataclass(frozen=True)
class Failure:
    """What matters of an error, which can come from the client, its HTTP library or LangChain."""

    kinds: frozenset[str]  # the class names of the error and of its causes
    status: int | None
    detail: str  # the endpoint's own words
    code: str
    param: str

    @classmethod
    def of(cls, error: BaseException, key: str) -> "Failure":
        body = getattr(error, "body", None)
        if isinstance(body, list) and body:  # Gemini
            body = body[0]
        if isinstance(body, dict) and isinstance(body.get("error"), dict):
            body = body["error"]
        fields = body if isinstance(body, dict) else {}
        detail = fields.get("message") or fields.get("detail") or fields.get("error") or body
        return cls(
            frozenset(kind.__name__ for each in _causes(error) for kind in type(each).__mro__),
            getattr(error, "status_code", None),
            without_key(str(detail or error), key),
            str(fields.get("code") or ""),
            str(fields.get("param") or ""),
        )

    @property
    def overflowed(self) -> bool:
        if self.status in (401, 403, 429) or "per minute" in self.detail:
            return False
        return self.status == 413 or bool(OVERFLOW.search(f"{self.code} {self.detail}"))

    @property
    def filtered(self) -> bool:
        return bool(FILTERED.search(f"{self.code} {self.detail}"))

    @property
    def timed_out(self) -> bool:
        return bool(self.kinds & {"TimeoutError", "APITimeoutError", "TimeoutException"})

    @property
    def may_pass(self) -> bool:
        """Whether asking again could help. After a timeout it would only multiply the wait."""
        if self.status is None:
            return "APIConnectionError" in self.kinds and not self.timed_out
        busy = self.status in (408, 409, 429) or (self.status >= 500 and self.status != 501)
        return busy and not self.overflowed

    def in_plain_words(self, address: str, name: str, waited: float) -> ModelError:
        why, seconds = shortened(self.detail), f"{waited:g}"
        if self.status == 401 or BAD_KEY.search(self.detail):
            return KeyRefusedError("The endpoint refused the key. Check it in the model settings.")
        if self.status == 403:
            return ModelError("The endpoint denied access (403): {why}", why=why)
        if self.status in (404, 405) or "NotAnApi" in self.kinds:
            return self._not_found(address, name)
        if self.status == 429:
            return ModelError("The endpoint says: too many requests, or no credit left (429).")
        if self.overflowed:
            return ModelError("The prompt is longer than the model's context window.")
        if self.filtered:
            return ModelError("The provider's content filter blocked this.")
        if "FellSilent" in self.kinds:
            return ModelError(
                "The reply began, then nothing came for {seconds} s.", seconds=seconds
            )
        if self.timed_out:
            return ModelError("The endpoint did not answer in {seconds} s.", seconds=seconds)
        if "SSLError" in self.kinds and "ConnectError" in self.kinds:
            return ModelError(
                "No secure connection could be made. Check https:// and the server's certificate."
            )
        if self.kinds & {"ConnectError", "ProxyError"}:
            return ModelError("The endpoint could not be reached. Check its address.")
        if self.kinds & {"BrokeOff", "TransportError", "APIConnectionError"}:
            return ModelError("The reply broke off before its end.")
        return ModelError("The endpoint failed: {why}", why=why)

    def _not_found(self, address: str, name: str) -> ModelError:
        about_model = re.search(r"(?<!/)\b(model|deployment)", f"{self.code} {self.detail}", re.I)
        if name and self.status == 404 and about_model and "<html" not in self.detail.lower():
            return ModelError("The endpoint has no model {name} at that address.", name=name)
        if self.status != 404 or not re.search(r"/v\d", urlsplit(address).path):
            return ModelError("There is no chat API at that address. Most addresses end in /v1.")
        if not name:
            return ModelError("The endpoint does not list its models. Type the model's name.")
        return ModelError(
            "The endpoint has no model {name}, or the address is wrong (404).", name=name
        )


def without_key(text: str, key: str) -> str:
    """Endpoints quote a key whole, escaped, or with its middle or end left out."""
    if not key:
        return text
    for spelling in (key, json.dumps(key)[1:-1], repr(key)[1:-1], quote(key, safe="")):
        text = text.replace(spelling, "[key]")
    if len(key) >= 16:
        text = re.sub(rf"{re.escape(key[:8])}[\w*.…-]*|{re.escape(key[-8:])}", "[key]", text)
    return text


def shortened(text: str) -> str:
    """One line of it. Of a proxy's error page, that is the title."""
    title = re.search(r"<title>([^<]+)</title>", text, re.IGNORECASE)
    return " ".join((title[1] if title else text).split())[:300]


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
