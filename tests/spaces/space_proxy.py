"""What stands in front of a Space: an HTTPS proxy, and the Hub's page that frames it."""

import http.client
import ssl
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.spaces.loopback import Handler, serving


class Proxy(Handler):
    def handle(self):
        with suppress(OSError):  # a browser drops its first handshake with an unknown certificate
            super().handle()

    def do_GET(self):
        forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": self.headers["Host"]}
        headers = dict(self.headers) | forwarded
        headers.pop("Accept-Encoding", None)  # so that `sent` can be searched
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.app_port)) as app:
            app.request(self.command, self.path, self.body(), headers)
            with app.getresponse() as response:
                self.send_response(response.status)
                for name, value in response.getheaders():
                    self.server.sent.append(f"{name}: {value}".encode())
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                while chunk := response.read1():
                    self.server.sent.append(chunk)
                    self.wfile.write(chunk)

    do_POST = do_GET


def https_proxy(folder):
    """Set its `app_port`. `sent` has every header and byte that the app sent to a browser."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    (folder / "proxy.pem").write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        + builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "proxy.pem")
    return serving(Proxy, tls, sent=[])


def framing_page(address):
    """Open it as localhost, which to a browser is another site than 127.0.0.1."""
    allowed = (
        "allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox"
    )
    frame = f'<iframe src="{address}" sandbox="{allowed}" width=1300 height=850></iframe>'

    class Page(Handler):
        def do_GET(self):
            self.reply(frame.encode())

    return serving(Page)
