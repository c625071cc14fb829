"""Turns Python's values into the native module's, and its JSON into result objects."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from decimal import Decimal
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from ._native import Error

Headers = Mapping[str, str] | Iterable[tuple[str | bytes, str | bytes]]


@dataclass(frozen=True)
class Result:
    """A part of a report. Its attributes are the commonly used fields of the JSON, and `raw` has them all."""

    raw: dict[str, Any] = field(repr=False, compare=False)


R = TypeVar("R", bound=Result)


def answer(status: int, body: bytes | str, headers: Headers) -> tuple[int, bytes, list[tuple[str, bytes]]]:
    pairs = headers.items() if hasattr(headers, "items") else headers
    listed = [(_bytes(name).decode("latin-1"), _bytes(value)) for name, value in pairs]
    is_page = any(name.lower() == "content-type" and b"html" in value for name, value in listed)
    if is_page and body[:2] == b"\x1f\x8b":
        raise Error("the page is still compressed with gzip: give its body decompressed")
    # Text is decoded already. The mark overrules whatever encoding the page declares.
    return status, body.encode("utf-8-sig", "replace") if isinstance(body, str) else bytes(body), listed


def _bytes(text: str | bytes) -> bytes:
    return text.encode(errors="replace") if isinstance(text, str) else text


def load(kind: type[R], text: str) -> R:
    result: R = _typed(kind, json.loads(text))
    return result


@cache
def _fields(kind: type[Result]) -> list[tuple[str, str, Any]]:
    """Each attribute's name, its name in JSON, and its type."""
    hints = get_type_hints(kind)
    return [(own.name, own.metadata.get("json", own.name), hints[own.name]) for own in fields(kind)[1:]]


def _typed(kind: Any, value: Any) -> Any:
    if get_origin(kind) is list:
        return [_typed(get_args(kind)[0], item) for item in value or []]
    if value is None or get_origin(kind) is dict:
        return value
    if isinstance(kind, UnionType):
        return _typed(get_args(kind)[0], value)
    if kind is date:
        return date.fromisoformat(value)
    if kind in (Decimal, float):
        return kind(value)
    if issubclass(kind, Result):
        return kind(value, **{name: _typed(own, value.get(key)) for name, key, own in _fields(kind)})
    return value
