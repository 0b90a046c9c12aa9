"""A seed gives the same files in every process."""

import hashlib
import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from slotwise.simulate.dataset import simulate

VALUES = {
    "en": {
        "type": ["shirts", "jeans", "dress"],
        "colour": ["red", "blue", "navy blue", "grey", "silver"],
        "name": ["The Grand Canyon Line", "Acme", "Blue Note"],
        "designer": ["Ada Stone", "Cy Marsh", "Acme"],
        "price": ["cheap", "moderate", "expensive"],
    },
    "zh": {
        "款式": ["衬衫", "牛仔裤", "连衣裙"],
        "颜色": ["红色", "蓝色", "深蓝色", "灰色", "银色"],
        "片名": ["远山的呼唤与回声", "海风二", "白夜"],
        "导演": ["安德烈斯米尔", "林小舟", "白夜"],
        "价格": ["免费", "便宜", "贵"],
    },
}


def compute_output_digest(directory, language, has_catalog):
    values = VALUES[language]
    noun, color, entity, person, price = values
    ontology = {
        "language": language,
        "slots": {
            name: {"values": values[name], "multi": name in (color, person), "entity": name == entity}
            for name in values
        },
        "requestable": [person, price, "size"],
    }
    source, output = directory / "source", directory / "output"
    source.mkdir(parents=True)
    (source / "ontology.json").write_text(json.dumps(ontology), encoding="utf-8")
    if has_catalog:
        rows = product(values[noun], [*values[color], ""], [""], [""], values[price])
        lines = [["image", *values], *([f"{index}.jpg", *row] for index, row in enumerate(rows))]
        (source / "catalog.csv").write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")
    simulate(source, output, dialogues=60, seed=7)
    digest = hashlib.sha256()
    for path in sorted(output.iterdir()):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def compute_output_digests(directory):
    cases = product(VALUES, (False, True))
    return [compute_output_digest(Path(directory, f"{case}"), *case) for case in cases]


def test_output_is_independent_of_hash_seed(tmp_path):
    code = f"from {__name__} import compute_output_digests; print(compute_output_digests({str(tmp_path / 'child')!r}))"
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.strip() == str(compute_output_digests(tmp_path / "parent"))
