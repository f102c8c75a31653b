"""Values that nobody repeats by chance: order numbers, codes, e-mail addresses."""

import re

_TOKEN = re.compile(r"[A-Za-z0-9]+(?:(?:[_@.+/-]|,(?=\d{3}\b))[A-Za-z0-9]+)*")
_QUANTITY = re.compile(r"\d+(?:[.,]\d+)?-?[A-Za-z]+|\d\d?[/-]\d\d?")  # 20th, 5kg, 3-day, 24/7


def is_identifier(text: str) -> bool:
    if len(text) < 5 or not _TOKEN.fullmatch(text) or _QUANTITY.fullmatch(text):
        return False
    digits = sum(map(str.isdigit, text))
    return "@" in text or digits >= 5 or (digits > 0 and any(map(str.isalpha, text)))


def identifiers(text: str) -> list[str]:
    return list(dict.fromkeys(filter(is_identifier, _TOKEN.findall(text))))


def distinctive_values(text: str) -> list[str]:
    """Identifiers, codes in capitals, and figures that are neither small, round nor a year."""

    def is_distinctive(token: str) -> bool:
        if re.fullmatch(r"[\d.,]+", token) and not is_identifier(token):
            return not re.fullmatch(r"\d\d?(?:\.\d*)?|[\d,]*00(?:\.0+)?|(?:19|20)\d\d", token)
        return is_identifier(token) or (len(token) >= 6 and token.isalpha() and token.isupper())

    return list(dict.fromkeys(filter(is_distinctive, _TOKEN.findall(text))))
