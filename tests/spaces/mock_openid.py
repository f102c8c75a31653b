"""An OpenID provider that checks the client and signs its ID tokens."""

import base64
import secrets
import time
from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.spaces.loopback import Handler, serving

CLIENT, SECRET, SCOPES = "playground", "the-client-secret", "openid profile inference-api"


class Provider(Handler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/.well-known/openid-configuration":
            routes = {"authorization_endpoint": "/authorize", "token_endpoint": "/token"}
            routes |= {"jwks_uri": "/keys", "issuer": ""}
            return self.reply({name: provider.url + path for name, path in routes.items()})
        if address.path == "/keys":
            return self.reply({"keys": [provider.key.as_dict(private=False)]})
        if address.path != "/authorize":
            return self.reply({}, 404)
        asked, code = dict(parse_qsl(address.query)), secrets.token_hex(8)
        provider.codes[code] = asked
        answers = {"Authorize": {"code": code}, "Deny": {"error": "access_denied"}}
        links = (
            f'<a href="{escape(asked["redirect_uri"])}&{urlencode(answer | {"state": asked["state"]})}">{label}</a> '
            for label, answer in answers.items()
        )
        # The header cuts this tab off from the page that opened it.
        headers = {"Cross-Origin-Opener-Policy": "same-origin", "X-Frame-Options": "DENY"}
        return self.reply("".join(links).encode(), headers=headers)

    def do_POST(self):
        provider, form = self.server, dict(parse_qsl(self.body().decode()))
        asked = provider.codes.pop(form["code"], {})
        client = "Basic " + base64.b64encode(f"{CLIENT}:{SECRET}".encode()).decode()
        if (self.headers["Authorization"], form["redirect_uri"]) != (
            client,
            asked.get("redirect_uri"),
        ):
            return self.reply({"error": "invalid_grant"}, 400)
        now = int(time.time())
        claims = {"iss": provider.url, "aud": CLIENT, "sub": "1", "iat": now, "exp": now + 600}
        claims |= {"nonce": asked["nonce"], "preferred_username": "ada"}
        provider.tokens.append(f"hf_oauth_{secrets.token_hex(24)}")
        granted = {
            "access_token": provider.tokens[-1],
            "token_type": "bearer",
            "expires_in": 3600,
            "scope": asked["scope"],
            "id_token": jwt.encode({"alg": "RS256", "kid": "1"}, claims, provider.key),
        }
        return self.reply(granted | provider.overrides)


def mock_openid():
    """`overrides` changes what is granted, and `tokens` lists the access tokens."""
    key = RSAKey.generate_key(2048, {"kid": "1"})
    return serving(Provider, key=key, codes={}, tokens=[], overrides={})
