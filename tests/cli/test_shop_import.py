"""Follows the printed next steps from a Shopify export to a search with a trained tracker."""

import logging
import re
import shlex

from typer.testing import CliRunner

import slotwise
from slotwise.cli.main import app
from slotwise.simulate.shop import draw_shop
from tests.formats.shop.helpers import format_table


def test_next_steps_lead_from_an_export_to_a_tracker(ray_session, backbone, vectors, tmp_path, monkeypatch, caplog):
    rows = [
        f"p{index}¦{one.attributes['type']}¦Color¦{one.attributes['colour']}¦Size¦{'SML'[index % 3]}¦{10 + index}"
        f"¦https://cdn.shop.invalid/{one.path.name}"
        for index, one in enumerate(draw_shop(tmp_path / "drawn", 30).catalog)
    ]
    header = "Handle¦Type¦Option1 Name¦Option1 Value¦Option2 Name¦Option2 Value¦Variant Price¦Image Src"
    (tmp_path / "export.csv").write_text(format_table(header, *rows))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / "home"))
    caplog.set_level(logging.INFO, "slotwise")
    settings = [
        *("epochs=1", "base=none", f"encoder={vectors.with_name('encoder')}"),
        f"concepts={{backbone: {backbone}, side: 64, copies: 0, epochs: 1}}",
    ]
    options = {"simulate": ["--dialogues=30"], "train": ["--name=shop", *(f"--set={one}" for one in settings)]}

    arguments = ["import", "catalog", "export.csv", "shop"]
    for expected_command in ("import", "check", "simulate", "train"):
        assert arguments[0] == expected_command
        caplog.clear()
        result = CliRunner().invoke(app, arguments + options.get(expected_command, []), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        arguments = shlex.split(re.findall(r"Next: slotwise (.*)", caplog.text + result.stderr)[-1])

    catalog, chat = slotwise.Catalog("shop-dialogues"), slotwise.load("models:/shop@champion").dialogue()
    images = [product.image_input for product in catalog.search({}, limit=3).products]
    state = chat.turn(system_images=images, set_state={"price": {"like": ["..11"]}})
    assert [product.product_id for product in catalog.search(state).products] == ["p0", "p1"]
