"""One spelling for each endpoint's address."""

from urllib.parse import urlsplit

from memories.errors import ModelError

DEFAULT_PORTS = {"http": 80, "https": 443}


def normalized(address: str) -> str:
    try:
        parts = urlsplit(address.strip())
        port = parts.port
    except ValueError:
        raise ModelError("The endpoint's address has no valid host and port.") from None
    if parts.scheme not in DEFAULT_PORTS:
        raise ModelError("The endpoint's address must start with http:// or https://.")
    if not parts.hostname:
        raise ModelError("The endpoint's address has no valid host and port.")
    user, at, host = parts.netloc.rpartition("@")
    if port == DEFAULT_PORTS[parts.scheme]:
        host = host.rpartition(":")[0]
    # Providers' examples often show the whole route, which the client adds by itself.
    path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/responses")
    return parts._replace(netloc=user + at + host.lower(), path=path, fragment="").geturl()
