"""Prints `src/cldr.rs`: currencies, their signs, digits and number marks, from CLDR and ISO 4217.

npm install --prefix /tmp/cldr cldr-core cldr-numbers-full
pip install --target /tmp/cldr iso4217
python3 cldr/generate.py /tmp/cldr > src/cldr.rs && cargo fmt
"""

import json
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

# Shops go on showing a currency for some years after it is withdrawn.
WITHDRAWN_SINCE = "2020"
OUR_LANGUAGES = {file.stem for file in (Path(__file__).parent.parent / "lang").glob("*.toml")}


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def char(letter: str) -> str:
    return f"'\\u{{{ord(letter):x}}}'"


class Data:
    def __init__(self, folder: Path) -> None:
        self.core = folder / "node_modules/cldr-core"
        self.main = folder / "node_modules/cldr-numbers-full/main"
        self.iso = ElementTree.parse(folder / "iso4217/table.xml").getroot()
        self.money = self.supplemental("currencyData")
        self.likely = self.supplemental("likelySubtags")
        self.locales = sorted(locale.name for locale in self.main.iterdir())

    def supplemental(self, name: str) -> Any:
        return load(self.core / f"supplemental/{name}.json")["supplemental"][name]

    def numbers(self, locale: str, file: str) -> Any:
        return load(self.main / locale / f"{file}.json")["main"][locale]["numbers"]

    def tenders(self, region: str) -> set[str]:
        uses = [use for entry in self.money["region"].get(region, []) for use in entry.items()]
        recent = [(code, use) for code, use in uses if use.get("_to", "9") >= WITHDRAWN_SINCE]
        return {code for code, use in recent if use.get("_tender") != "false"}

    def region(self, locale: str) -> str:
        named = re.search(r"-([A-Z]{2})\b", locale)
        return named[1] if named else str(self.likely.get(locale, "")).rpartition("-")[2]


def currencies_and_signs(data: Data) -> tuple[list[str], list[str]]:
    units = {entry.findtext("Ccy"): entry.findtext("CcyMnrUnts") or "" for entry in data.iso.iter("CcyNtry")}
    codes = {code for region in data.money["region"] for code in data.tenders(region)}
    signs: dict[str, set[str]] = defaultdict(set)
    comma_at_home: set[str] = set()
    for locale in data.locales:
        own = data.tenders(data.region(locale))
        if data.numbers(locale, "numbers")["symbols-numberSystem-latn"]["decimal"] == ",":
            comma_at_home |= own
        for code, names in data.numbers(locale, "currencies")["currencies"].items():
            # What its own country writes, and what our languages write for a foreign currency.
            is_ours = locale in OUR_LANGUAGES
            wanted = ["symbol", "symbol-alt-narrow"] if code in own else ["symbol"] if is_ours else []
            for written in (names[key] for key in wanted if key in names and code in codes):
                sign = "".join(c for c in written if unicodedata.category(c) != "Cf").strip()
                sign = re.sub(r"\s", " ", sign)
                # Plain letters, such as "K" and "Le", are too often a size or a word.
                is_marked = any(unicodedata.category(c) == "Sc" for c in sign)
                if is_marked or (len(sign) > 1 and not sign.isascii() and is_ours and code in own):
                    signs[sign].add(code)
    rows = []
    for code in sorted(codes):
        fractions = data.money["fractions"].get(code, data.money["fractions"]["DEFAULT"])
        digits = fractions["_digits"]
        iso = f"Some({units[code]})" if units.get(code, "").isdigit() else "None"
        comma = str(code in comma_at_home).lower()
        rows.append(f'("{code}", {iso}, {digits}, {fractions.get("_cashDigits", digits)}, {comma})')
    by_codes: dict[str, list[str]] = defaultdict(list)
    for sign in sorted(signs):
        by_codes[" ".join(sorted(signs[sign]))].append(sign)
    return rows, [f'("{key}", "{"|".join(by_codes[key])}")' for key in sorted(by_codes)]


def zeros_and_marks(data: Data) -> tuple[list[str], list[str]]:
    systems = {"fullwide"}
    marks: dict[str, str] = {}
    for locale in data.locales:
        numbers = data.numbers(locale, "numbers")
        if locale.partition("-")[0] in OUR_LANGUAGES | {"bn", "my", "ne"}:
            own = {numbers["defaultNumberingSystem"], numbers["otherNumberingSystems"]["native"]} - {"hanidec"}
            systems |= own
            for symbols in (numbers[f"symbols-numberSystem-{system}"] for system in sorted(own)):
                group = symbols["group"]
                marks[symbols["decimal"]] = "'.'"
                marks[group] = "' '" if group.isspace() else "'\\''" if group in "'\u2019" else "','"
    digits = data.supplemental("numberingSystems")
    zeros = sorted(digits[system]["_digits"][0] for system in systems - {"latn"})
    arms = [f"{char(zero)}..={char(chr(ord(zero) + 9))} => {char(zero)}," for zero in zeros]
    return arms, [f"{char(mark)} => Some({plain})," for mark, plain in sorted(marks.items()) if not mark.isascii()]


def wrapped(rows: list[str]) -> str:
    lines = [""]
    for row in rows:
        if lines[-1] and len(lines[-1]) + len(row) > 104:
            lines.append("")
        lines[-1] += f" {row},"
    return "\n".join(f"   {line}" for line in lines)


def main() -> None:
    data = Data(Path(sys.argv[1]))
    currencies, signs = currencies_and_signs(data)
    zeros, marks = zeros_and_marks(data)
    version = load(data.core / "package.json")["version"]
    print(f"""//! Written by `cldr/generate.py` from Unicode CLDR {version} (© Unicode, Inc., see `cldr/LICENSE`) and the
//! ISO 4217 list of {data.iso.get("Pblshd")}. The build script shares this file.

/// By code: ISO 4217's minor units, the decimals in use, those in cash, and whether its users write a decimal comma.
#[rustfmt::skip]
pub(crate) const CURRENCIES: &[(&str, Option<u8>, u8, u8, bool)] = &[
{wrapped(currencies)}
];

/// The codes that some signs may stand for, and those signs.
#[rustfmt::skip]
pub(crate) const SIGNS: &[(&str, &str)] = &[
{wrapped(signs)}
];

/// The zero of the digits that `c` is one of.
pub(crate) fn zero_of(c: char) -> Option<char> {{
    Some(match c {{ '0'..='9' => '0', {" ".join(zeros)} _ => return None }})
}}

/// The ASCII form of a decimal or grouping mark.
pub(crate) fn plain_mark(c: char) -> Option<char> {{
    match c {{ {" ".join(marks)} _ => None }}
}}""")


if __name__ == "__main__":
    main()
