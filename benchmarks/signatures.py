"""Checks our signatures against an independent implementation, in both directions.

    pip install http-message-signatures requests typing_extensions
    python benchmarks/signatures.py target/debug/agentready
"""

import base64
import json
import subprocess
import sys
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import requests
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from http_message_signatures import HTTPMessageSigner, HTTPMessageVerifier, algorithms

AGENT = "https://bot.example"


class Resolver:
    """Gives the other implementation the one key that `keys new` made."""

    def __init__(self, jwk: dict[str, str]) -> None:
        self.jwk = jwk

    def resolve_public_key(self, key_id: str) -> Ed25519PublicKey:
        assert key_id == self.jwk["kid"]
        return Ed25519PublicKey.from_public_bytes(base64.urlsafe_b64decode(self.jwk["x"] + "="))

    def resolve_private_key(self, key_id: str) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(base64.urlsafe_b64decode(self.jwk["d"] + "="))


def ours_verify_there(command: str, key: Path, resolver: Any) -> int:
    received: list[requests.PreparedRequest] = []

    class Site(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = f"http://{self.headers['Host']}{self.path}"
            received.append(requests.Request("GET", url, headers=dict(self.headers)).prepare())
            self.send_response(200 if self.path == "/" else 404)
            self.end_headers()
            self.wfile.write(b"<title>Tea</title><a href='/caf%C3%A9?size=2'>Shipping</a>")

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    scan = [command, "scan", f"http://127.0.0.1:{server.server_port}/", "--delay", "0", "--sign-key", str(key)]
    subprocess.run(scan, capture_output=True, check=True)
    verifier = HTTPMessageVerifier(signature_algorithm=algorithms.ED25519, key_resolver=resolver)
    for request in received:
        assert verifier.verify(request)[0].parameters["tag"] == "web-bot-auth"
    assert received
    return len(received)


def theirs_verify_here(command: str, keys: Path, resolver: Any) -> int:
    signer = HTTPMessageSigner(signature_algorithm=algorithms.ED25519, key_resolver=resolver)
    coverings = [("@authority",), ("@target-uri", "@scheme"), ("@authority", "@method", "@path", "@query", "accept")]
    cases = [(covered, header) for covered in coverings for header in (f'"{AGENT}"', f'sig1="{AGENT}"')]
    for covered, header in cases:
        headers = {"Host": "shop.example", "Accept": "text/html", "Signature-Agent": header}
        request = requests.Request("GET", "https://shop.example/caf%C3%A9?a=1&b", headers=headers).prepare()
        expires = datetime.now(UTC) + timedelta(minutes=5)
        parameters = {"key_id": resolver.jwk["kid"], "expires": expires, "label": "sig1", "tag": "web-bot-auth"}
        signer.sign(request, covered_component_ids=(*covered, "signature-agent"), **parameters)
        head = f"GET {request.path_url} HTTP/1.1\r\n" + "".join(f"{n}: {v!s}\r\n" for n, v in request.headers.items())
        for text, status in ((head, "verified"), (head.replace("shop.example", "other.example"), "invalid")):
            bot = [command, "bot", "--request", "-", "--keys", str(keys), "--format", "json"]
            done = subprocess.run(bot, input=text.encode(), stdout=subprocess.PIPE, check=status == "verified")
            found = json.loads(done.stdout)["signature"]
            assert (found["status"], found["agent"]) == (status, AGENT), found
    return len(cases)


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        key, keys = Path(name) / "key.json", Path(name) / "keys"
        keys.mkdir()
        new = [command, "keys", "new", str(key), "--agent", AGENT, "-o", str(keys / "bot.example.json")]
        subprocess.run(new, capture_output=True, check=True)
        resolver = Resolver(json.loads(key.read_text()))
        there, here = ours_verify_there(command, key, resolver), theirs_verify_here(command, keys, resolver)
    print(f"{there} of our signatures verify there, and {here} of theirs here.")


if __name__ == "__main__":
    main(sys.argv[1])
