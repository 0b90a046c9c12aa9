"""Checks the importers against the real corpora that docs/importing.md credits, and prints each import's duration.

    python benchmarks/public_corpora.py DATA_DIRECTORY

DATA_DIRECTORY has the subdirectories that the checks below name. A check whose subdirectory is missing is skipped.
"""

import math
import sys
import tempfile
import time
from pathlib import Path

from slotwise.data.dataset import Dataset
from slotwise.dialogue.ontology import read_ontology
from slotwise.dialogue.state import SlotValue
from slotwise.formats.corpus import DstcOntology, WarningCounts
from slotwise.formats.importing import import_dataset
from slotwise.formats.source import CorpusSource
from slotwise.formats.synonyms import add_synonyms

WOZ_SIZES = {"train": (600, 2536), "dev": (200, 830), "test": (400, 1646)}


def check_woz(source: Path, output: Path) -> None:
    english = import_dataset("woz", source, output / "en", synonyms=source / "CamRestHDCSemiDict.json")
    german = import_dataset("woz", source, output / "de", language="de")
    for report, unknown_value_count in ((english, 5), (german, 0)):
        assert report.splits == WOZ_SIZES
        assert (len(report.ontology.slots), report.ontology.value_count) == (3, 99)
        assert (
            report.warnings.get("gold values outside the ontology, kept (they score as wrong)", 0)
            == unknown_value_count
        )
    assert "downtown" in english.ontology.slots["area"].synonyms["centre"]
    assert (english.matched_synonym_count, english.warnings["dictionary entries that match nothing, dropped"]) == (
        107,
        2,
    )


def check_convlab(source: Path, output: Path) -> None:
    report = import_dataset("convlab", source / "woz.zip", output)
    assert report.splits == WOZ_SIZES
    assert (list(report.ontology.slots), len(report.ontology.requestable)) == (["food", "area", "price range"], 7)


def check_dstc2(source: Path, output: Path) -> None:
    report = import_dataset("dstc2", source / "dstc2_traindev.tar.gz", output)
    assert report.splits == {"train": (1612, 11677), "dev": (506, 3934)}
    assert set(report.ontology.slots) == {"food", "area", "pricerange", "name"}
    for dialogue in Dataset(output).read_split("dev"):
        assert all(math.isclose(sum(hypothesis.p for hypothesis in turn.user.nbest), 1) for turn in dialogue.turns)


def check_sgd(source: Path, output: Path) -> None:
    assert import_dataset("sgd", source, output).splits == {"train": (128, 1233)}
    state = Dataset(output).read_split("train")[0].turns[2].state
    assert state == {"Restaurants_1-city": SlotValue(("San Jose",)), "Restaurants_1-cuisine": SlotValue(("American",))}


def check_mmd(source: Path, output: Path) -> None:
    report = import_dataset("mmd", source, output)
    assert report.splits == {"train": (2, 33)}
    assert report.warnings["turns whose state depends on an unknown product, left unlabelled"] == 28


def check_iqiyi(source: Path, output: Path) -> None:
    """The dialogues are not public, so only the ontology and the dictionary are checked."""
    ontology = CorpusSource(source).read_json("Iqiyi_ONTO.json", DstcOntology).to_ontology("zh")
    assert (len(ontology.slots), ontology.value_count, len(ontology.requestable)) == (7, 599, 10)
    assert add_synonyms(ontology, source / "semantic_dict.json", WarningCounts()) == 599 + 10
    expected = read_ontology(source / "ontology.json")
    assert all(slot.synonyms == expected.slots[name].synonyms for name, slot in ontology.slots.items())


def check_fashion(source: Path, output: Path) -> None:
    slots = ["type=articleType", "colour=baseColour", "gender", "usage"]
    report = import_dataset("catalog", source / "styles.csv", output, image_column="id", slots=slots)
    expected = {product.path.name: product.attributes for product in Dataset(source).catalog}
    assert {product.path.name: product.attributes for product in report.catalog} == expected


CHECKS = {
    "woz2": check_woz,
    "convlab": check_convlab,
    "dstc2": check_dstc2,
    "sgd": check_sgd,
    "mmd": check_mmd,
    "movies-zh": check_iqiyi,
    "fashion": check_fashion,
}


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as output_directory:
        for name, check_corpus in CHECKS.items():
            source, start = Path(sys.argv[1], name), time.perf_counter()
            if not source.is_dir():
                print(f"{name}: skipped, because {source} is missing")
                continue
            check_corpus(source, Path(output_directory, name))
            print(f"{name}: passed in {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
