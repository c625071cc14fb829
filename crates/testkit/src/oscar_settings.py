"""The shop's settings, with a language that a test can switch by writing the file `language`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import shop_settings
from django.utils import translation

globals().update({name: value for name, value in vars(shop_settings).items() if name.isupper()})
MIDDLEWARE = [f"{__name__}.switch_language", *shop_settings.MIDDLEWARE]


def switch_language(respond: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def in_language(request: Any) -> Any:
        chosen = Path("language")
        with translation.override(chosen.read_text() if chosen.exists() else "en-us"):
            return respond(request)

    return in_language
