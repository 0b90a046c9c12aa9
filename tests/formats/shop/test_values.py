from random import Random

import pytest

from slotwise.formats.shop.slot_names import name_option_slots
from slotwise.formats.shop.values import Price, PriceParser


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("102.00 AED", Price("102", "AED")),
        ("EUR 1.299,90", Price("1299.9", "EUR")),
        ("1\u202f250,5 €", Price("1250.5", "EUR")),
        ("CHF 1’250.-", Price("1250", "CHF")),
        ("Rs. 1,49,999", Price("149999", "")),
        ("$.50", Price("0.5", "")),
        ("0,125", Price("0.125", "")),
        ("1.2505e+03", Price("1250.5", "")),
        *((cell, None) for cell in ("10 - 20", "-5", "ask us", "1.2.3", "1.2E+11", "5k", "9" * 30)),
    ],
)
def test_price_is_parsed(cell, expected):
    assert PriceParser([cell], "").parse_price(cell) == expected


def test_formatted_prices_round_trip():
    rng = Random(0)
    for _ in range(200):
        group, mark = rng.choice([",.", ".,", " ,", "'."])
        cents = [1999] + [rng.randrange(10 ** rng.randint(1, 7)) * 100 + rng.choice([0, 50]) for _ in range(5)]
        cells = [f"{one / 100:,.2f}".removesuffix(".00").translate(str.maketrans(",.", group + mark)) for one in cents]
        parser = PriceParser(cells, rng.choice(["", "."]))
        assert [round(float(parser.parse_price(cell).amount) * 100) for cell in cells] == cents


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Choose your Color:", "SIZES", ""), ["colour", "size", ""]),
        (("Größe", "pa_farbe"), ["size", "colour"]),
        (("Frame colour", "Size (EU)"), ["colour", "size"]),
        (("Frame colour", "Lens colour"), ["frame colour", "lens colour"]),
        (("Strap colour", "Colour"), ["strap colour", "colour"]),
        (("Size / Colour", "Type", "Price"), ["size / colour", "type option", "price option"]),
    ],
)
def test_options_are_named(names, expected):
    assert name_option_slots(names) == expected
