"""A made-up shop of any size, as WARC files or on loopback. Every fiftieth product has a wrong price.

Usage: python3 benchmarks/shop.py FOLDER [--products N] [--files N]
"""

import argparse
import gzip
import json
from collections.abc import Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path

PER_SITEMAP = 50_000
PER_LISTING = 24
MENU = "".join(f'<li class="menu-item"><a href="/pages/topic-{n}">Topic {n}</a></li>' for n in range(40))

Answer = tuple[str, bytes]


def page(title: str, head: str, main: str) -> Answer:
    html = (
        f'<!doctype html><html lang="en"><title>{title}</title><meta name="description" content="Mugs">{head}'
        f'<header><a href="/collections/all">Shop</a><nav><ul>{MENU}</ul></nav></header>'
        f"<main><h1>{title}</h1>{main}</main><footer>Fernwood Pottery</footer>"
    )
    return "text/html; charset=utf-8", html.encode()


def product(number: int, paragraphs: int) -> Answer:
    price = 10 + number % 90
    marked = price + 5 * (number % 50 == 0)
    offer = {"@type": "Offer", "price": marked, "priceCurrency": "EUR", "availability": "InStock"}
    markup = {"@context": "https://schema.org", "@type": "Product", "name": f"Mug {number}"}
    described = json.dumps({**markup, "sku": f"M-{number}", "brand": "Fernwood", "offers": offer})
    head = f'<link rel="canonical" href="/products/mug-{number}">'
    head += f'<script type="application/ld+json">{described}</script>'
    buy = '<form action="/cart/add" method="post"><button>Add to cart</button></form>'
    text = '<div class="note"><p>Thrown by hand in our workshop, and <b>fired twice</b>.</p></div>'
    main = f'<p class="price">€{price}.00</p><p>In stock</p>{buy}{text * paragraphs}'
    return page(f"Mug {number}", head, main)


class Shop:
    def __init__(self, origin: str, products: int, paragraphs: int = 5) -> None:
        self.origin, self.products, self.paragraphs = origin, products, paragraphs
        self.sitemaps = [f"/sitemap-products-{n}.xml" for n in range(-(-products // PER_SITEMAP))]

    def paths(self) -> Iterator[str]:
        yield from ["/", "/robots.txt", "/collections/all", *self.sitemaps]
        yield from (f"/products/mug-{n}" for n in range(self.products))

    def get(self, path: str) -> Answer | None:
        if path.startswith("/products/mug-"):
            return product(int(path.rsplit("-", 1)[1]), self.paragraphs)
        if path in ("/", "/collections/all"):
            numbers = range(min(self.products, PER_LISTING))
            tiles = (f'<li><a href="/products/mug-{n}">Mug {n}</a> €{10 + n}.00</li>' for n in numbers)
            return page("Fernwood", "", f"<ul>{''.join(tiles)}</ul>")
        if path == "/robots.txt":
            return "text/plain", "".join(f"Sitemap: {self.origin}{file}\n" for file in self.sitemaps).encode()
        if path in self.sitemaps:
            numbers = range(self.products)[self.sitemaps.index(path) * PER_SITEMAP :][:PER_SITEMAP]
            entries = "".join(f"<url><loc>{self.origin}/products/mug-{n}</loc></url>" for n in numbers)
            return "application/xml", f'<?xml version="1.0"?><urlset>{entries}</urlset>'.encode()
        return None

    def answers(self) -> Iterator[tuple[str, Answer]]:
        return ((self.origin + path, answer) for path in self.paths() if (answer := self.get(path)))


def write_warc(file: Path, answers: Iterable[tuple[str, Answer]]) -> None:
    """A gzip member for each record, as crawlers write them."""
    with file.open("wb") as warc:
        for number, (url, (media_type, body)) in enumerate(answers):
            block = f"HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\n\r\n".encode() + body
            head = (
                f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:record:{number}>\r\n"
                f"WARC-Date: 2026-05-01T10:00:00Z\r\nWARC-Target-URI: {url}\r\n"
                f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
            )
            warc.write(gzip.compress(head.encode() + block + b"\r\n\r\n", compresslevel=1))


def serve(products: int, paragraphs: int) -> tuple[ThreadingHTTPServer, Shop]:
    """A server on a free loopback port, which the caller runs."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            media_type, body = shop.get(self.path) or ("text/plain", b"")
            self.send_response_only(200 if body else 404)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    shop = Shop(f"http://127.0.0.1:{server.server_port}", products, paragraphs)
    return server, shop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--products", type=int, default=1000)
    parser.add_argument("--files", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for part in range(options.files):
        answers = Shop("https://shop.example", options.products).answers()
        write_warc(options.folder / f"part-{part}.warc.gz", islice(answers, part, None, options.files))


if __name__ == "__main__":
    main()
