"""The currency that an amount names, by a sign or a code."""

import re

MARK = re.compile(r"(?:[A-Z]{1,2})?[$¥]|[€£₹₩元円]|^[A-Z]{3}|[A-Z]{3}$")

_YUAN = "CNY CNH RMB"
_DOLLARS_AND_PESOS = (
    "USD AUD BBD BMD BND BSD BZD CAD FJD GYD HKD JMD KYD LRD NAD NZD SBD SGD SRD TTD TWD XCD ZWL"
    " ARS BRL CLP COP CUP CVE DOP MOP MXN NIO TOP UYU WST"
)
_CURRENCIES = {
    "$": _DOLLARS_AND_PESOS,
    "R$": "BRL",
    "RD$": "DOP",
    "NT$": "TWD",
    "EC$": "XCD",
    "C$": "CAD NIO",
    "¥": f"{_YUAN} JPY",
    "元": f"{_YUAN} TWD HKD MOP",
    "円": "JPY",
    "€": "EUR",
    "£": "GBP EGP FKP GIP LBP SHP SSP SYP",
    "₹": "INR",
    "₩": "KRW",
    **dict.fromkeys(_YUAN.split(), _YUAN),
}
# Those who write these do not part thousands with a point.
_WITH_A_DECIMAL_POINT = re.compile(r"(?:US|HK|NT)?\$|(?:CN|JP)?¥|[£₹₩元円]|USD|GBP|CNY|RMB|JPY|INR")


def suits(mark: str, currency: str) -> bool:
    """Whether a sign or code can stand for the currency of this code."""
    if mark in _CURRENCIES:
        return currency in _CURRENCIES[mark].split()
    if mark[-1] in _CURRENCIES:  # US$, A$, JP¥
        return currency.startswith(mark[:-1]) and suits(mark[-1], currency)
    return mark == currency


def may_group_with_points(text: str) -> bool:
    """Whether an amount names a currency in which a thousand may be written `1.000`."""
    return not all(map(_WITH_A_DECIMAL_POINT.fullmatch, MARK.findall(text)))


def may_be_thousands_of_pesos(text: str, currency: str) -> bool:
    """Whether it is the like of `$1.200`, from a country that writes a thousand so."""
    groups_with_points = currency in ("ARS", "BRL", "CLP", "COP", "UYU")
    return groups_with_points and bool(re.fullmatch(r"[-(]?\$ ?-?[1-9]\d{0,2}\.\d{3}\)?", text))
