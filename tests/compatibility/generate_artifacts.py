"""Write one release's stored artifacts, and that release's outputs for them, to artifacts/RELEASE.

Run it with the old release importable, in an environment that has the release's libraries (Python 3.11):

    mkdir /tmp/source && git archive 16f70fa | tar -x -C /tmp/source  # 0.2.0; 468bb94 is 0.1.0
    python3.11 -m venv /tmp/environment && /tmp/environment/bin/pip install -c /tmp/source/constraints.txt /tmp/source
    PYTHONPATH=/tmp/source/trackers /tmp/environment/bin/python tests/compatibility/generate_artifacts.py 0.2.0 models
    PYTHONPATH=/tmp/source/trackers /tmp/environment/bin/python tests/compatibility/generate_artifacts.py 0.2.0 jobs

`models` writes the datasets, bundles, contexts, feature store and MLflow store. `jobs` (0.2.0 only) writes unfinished
jobs. Use a CPU without native bfloat16 and hide any GPU, so that the backbone runs in float32.

The imports are those of the old releases: do not update them when modules move. Never regenerate the artifacts of a
release with later code to make a test pass.
"""

import argparse
import base64
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import timm
import torch
import transformers
from PIL import Image, ImageDraw
from safetensors.torch import save_file
from slotwise.dialogue.catalog import Product
from slotwise.dialogue.dataset import Dataset, write_dataset
from slotwise.serving.context import pack, unpack
from slotwise.storage import storage
from slotwise.vision.store import FeatureStore, photo_key
from slotwise.vision.tagger import RAW, Tagger
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

import slotwise
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, Wish
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.models.bundle import Bundle
from slotwise.training import tracking
from slotwise.training.loop import fit
from slotwise.training.recipes import resolve_config
from slotwise.training.tagging import guess_all

ARTIFACTS = Path(__file__).resolve().parent / "artifacts"
WORK_DIRECTORY = Path("/tmp/slotwise-release")  # MLflow records absolute paths
VALUES = {
    "colour": ["red", "green", "yellow", "navy", "light blue"],
    "shape": ["round", "square", "pointed"],
    "size": ["small", "large"],
}
RGB = dict(zip(VALUES["colour"], ["#d02020", "#20a030", "#f0e020", "#102070", "#90d0f0"], strict=True))
ORDINALS = ["first", "second", "third"]
WORDS = (
    "too please make it instead not any yes no thanks what is the price in stock like this one first second third "
    "do you want which here are some dark light blue cost colour shape size red green yellow navy round square pointed "
    "small large"
)

EDST = "vectors=vectors.txt filters=16 hidden=16 projection=12 batch_size=32 dropout=0.05 epochs=8"
NMBT = "vectors=vectors.txt rnn_size=16 evidence_size=16 learning_rate=0.02 batch_size=16 epochs=10"
FUSION = "encoder=encoder threads=1 batch_size=24 learning_rate=0.005 encoder_rate=0.003 epochs=6"
MIL = "backbone=backbone side=64 hidden=8 epochs=20 patience=20 batch_size=8 learning_rate=0.01 weight_decay=0.1"
EDST_PAPER = "vectors=vectors.txt filters=4 batch_size=32 learning_rate=0.02 dropout=0.05 epochs=6"
# name: (dataset, model, recipe, settings)
TRACKERS = {
    "template": ("multi", "template", None, ""),
    "edst-recurrent": ("multi", "edst", None, f"{EDST} context=8"),
    "edst-turn": ("single", "edst", None, EDST),
    "edst-paper": ("multi", "edst", "paper", EDST_PAPER),
    "nmbt": ("shop", "nmbt", None, f"{NMBT} projection=12"),
    "fusion-float": ("shop", "fusion", None, f"{FUSION} precision=float"),
    "fusion-int8": ("multi", "fusion", None, FUSION),
}
TRACKERS_OF_0_2_0 = {
    "edst-paper-turn": ("single", "edst", "paper", EDST_PAPER),
    "nmbt-paper": ("shop", "nmbt", "paper", f"{NMBT} layers=2 threads=1"),
    **{f"nmbt-{name}": ("shop", "nmbt", name, f"{NMBT} projection=12") for name in ("no-attn", "m-rnn-dst", "no-sbvl")},
}
JOBS = {
    "edst": f"{EDST} context=8 epochs=12",
    "nmbt": f"{NMBT} projection=12 epochs=16",
    "fusion": f"{FUSION} precision=float",
}
SEARCH = {
    "model": "edst",
    "trials": 3,
    "early_stopping": False,
    "fixed": {"vectors": "vectors.txt", "filters": 8, "hidden": 8, "projection": 8, "context": 4}
    | {"epochs": 6, "checkpoint_seconds": 0},
    "space": {"learning_rate": {"loguniform": [0.005, 0.02]}},
}


def draw_products():
    rng, products = random.Random(0), []
    Path("shop-images").mkdir()
    for index in range(60):
        attributes = {slot: values[index % len(values)] for slot, values in VALUES.items()}
        radius = 14 if attributes["size"] == "small" else 26
        x, y = (32 + rng.randint(-4, 4) for _ in range(2))
        image, fill = Image.new("RGB", (64, 64), "white"), RGB[attributes["colour"]]
        if attributes["shape"] == "round":
            ImageDraw.Draw(image).ellipse((x - radius, y - radius, x + radius, y + radius), fill)
        else:
            ImageDraw.Draw(image).regular_polygon((x, y, radius), 4 if attributes["shape"] == "square" else 3, 0, fill)
        image.save(path := Path(f"shop-images/{index}.png"))
        products.append(Product(path.resolve(), attributes, "train" if index < 45 else "dev"))
    return products


def simulate_dialogue(identifier, rng, multi, products, image_prefix="../", turn_count=4):
    def describe_image(product):
        if rng.random() < 0.5:
            return {"attributes": product.attributes}
        return {"image": f"{image_prefix}shop-images/{product.path.name}"}

    state, turns, shown = {}, [], []
    for index in range(turn_count):
        slot = rng.choice(["colour", "colour", "shape", "size"])
        value, previous, add = rng.choice(VALUES[slot]), state.get(slot, Wish()), multi and slot == "colour"
        surface = "dark blue" if value == "navy" and rng.random() < 0.5 else value
        confirm = {"text": f"do you want {value}", "acts": [{"act": "confirm", "slot": slot, "value": value}]}
        request = {"text": f"which {slot}", "acts": [{"act": "request", "slot": slot}]}
        text, change, requested, system = rng.choice(
            [
                (f"{surface} too please", {slot: previous.liking(value, add=add)}, [], {}),
                (f"{surface} please", {slot: previous.liking(value, add=add)}, [], request),
                (f"make it {surface} instead", {slot: previous.liking(value)}, [], {}),
                (f"not {surface}", {slot: previous.disliking(value)}, [], {}),
                ("any", {slot: DONT_CARE}, [], request),
                ("yes", {slot: previous.liking(value, add=add)}, [], confirm),
                ("no thanks", {}, [], confirm),
                ("what is the price", {}, ["price"], {}),
                ("is it in stock", {}, ["stock"], {}),
            ]
        )
        user, labels = {"text": text}, {}
        if products and rng.random() < 0.45:
            system, requested = {}, []
            if rng.random() < 0.35:
                product, origin = rng.choice(products), {"source": "user_image", "turn": index, "index": 0}
                user = {"text": "like this", "images": [describe_image(product)]}
            else:
                if not shown or rng.random() < 0.5:
                    shown, shown_turn = rng.sample(products, 3), index
                    system = {"text": "here are some", "images": [describe_image(one) for one in shown]}
                position = rng.randrange(3)
                product, origin = shown[position], {"source": "system_image", "turn": shown_turn, "index": position}
                user = {"text": f"like the {ORDINALS[position]} one"}
            change = {name: state.get(name, Wish()).liking(one) for name, one in product.attributes.items()}
            labels = {"referenced": [origin], "evidence": dict.fromkeys(change, origin)}
        elif rng.random() < 0.2:
            user["nbest"] = [{"text": text, "p": 0.7}, {"text": f"{rng.choice(VALUES[slot])} please", "p": 0.3}]
        state = state | change
        turns.append(Turn(system=system, user=user, state=state, requested=requested, **labels))
    return Dialogue(id=identifier, turns=turns)


def write_inputs():
    """Write the datasets, word vectors, encoder and backbone to the working directory."""
    products = draw_products()
    for name, multi, catalog in (("shop", True, products), ("multi", True, []), ("single", False, [])):
        slots = {slot: {"values": values} for slot, values in VALUES.items()}
        slots["colour"] |= {"multi": multi, "synonyms": {"navy": ["dark blue"]}}
        ontology = Ontology(slots=slots, requestable=["price", "stock"], slot_synonyms={"price": ["cost"]})
        rng = random.Random(0)
        splits = {
            split: [simulate_dialogue(f"{split}-{index}", rng, multi, catalog) for index in range(count)]
            for split, count in (("train", 200), ("dev", 30), ("test", 5))
        }
        write_dataset(Path(name), ontology, splits, catalog)

    words = WORDS.split()
    rows = np.random.default_rng(0).normal(size=(len(words), 24)).round(3)
    lines = [" ".join([word, *map(str, row)]) + "\n" for word, row in zip(words, rows, strict=True)]
    Path("vectors.txt").write_text("".join(lines))

    torch.manual_seed(0)
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep", "mask")}
    letters = [prefix + letter for prefix in ("", "##") for letter in "abcdefghijklmnopqrstuvwxyz"]
    vocabulary = {token: index for index, token in enumerate([*special.values(), *words, *letters, *".,:;?="])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained("encoder")
    shape = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 2, "num_hidden_layers": 2}
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), max_position_embeddings=256, initializer_range=0.1, **shape
    )
    transformers.BertModel(config).save_pretrained("encoder")

    arguments = {"channels": [8, 8, 16, 16], "stem_width": 8, "zero_init_last": False}
    network = timm.create_model("resnet10t", **arguments)
    Path("backbone").mkdir()
    save_file(network.state_dict(), "backbone/model.safetensors")
    card = {"architecture": "resnet10t", "model_args": arguments, "pretrained_cfg": network.pretrained_cfg}
    write_json(Path("backbone/config.json"), card)
    return products


def write_json(path, content):
    path.write_text(json.dumps(content) + "\n")


def write_archive(path, *members):
    def normalize_member(member):
        if "/jobs/" in member.name and "ray" in member.name.split("/"):  # Tune's logs: never read, full of local paths
            return None
        member.uid, member.gid, member.uname, member.gname, member.mtime = 0, 0, "", "", 0
        return member

    with tarfile.open(path, "w:xz", format=tarfile.GNU_FORMAT) as archive:
        for member in members:
            archive.add(member, filter=normalize_member)


def train_tracker(release, dataset, kind, recipe, settings):
    """Train without Ray, by the steps of `slotwise train`."""
    config, parts, guesses = resolve_config(kind, recipe, settings.split()), {}, None
    corpus = tracking.Corpus([Dataset(dataset)])
    if dataset == "shop":
        learner = Bundle.load(Path("bundles/mil"))
        backbone, concepts = learner.parts["backbone"], learner.parts["concepts"]
        concepts = concepts._replace(assets=concepts.assets | {RAW: config.sight == "features"})
        keys = {path: photo_key(path.read_bytes()) for path in corpus.photo_places()}
        guesses = guess_all(Tagger(learner.ontology, backbone, concepts), FeatureStore.of(storage(), backbone), keys)
        parts = {"backbone": backbone, "concepts": concepts}
    material = corpus.material(kind, guesses) if release == "0.1.0" else tracking.TrackerMaterial(corpus, kind, guesses)
    config = config.sized(len(material))
    bundle = fit(material.lesson(config), config, 0, lambda *_: None).with_parts(parts)
    return bundle if release == "0.1.0" else replace(bundle, dev_digest=material.dev_digest)


def make_probes(release, dataset, products, count):
    rng, probes = random.Random(1), []
    for index in range(count):
        dialogue = simulate_dialogue(str(index), rng, dataset != "single", products * (dataset == "shop"), "", 6)
        turns = [turn.model_dump(include={"system", "user"}, exclude_defaults=True) for turn in dialogue.turns]
        if release != "0.1.0" and index % 2:
            turns[2]["user"]["set_state"] = {"shape": {"like": ["square"]}}
            turns.insert(4, {"user": {"set_state": {"colour": {"like": ["green"], "dislike": ["red"]}}}})
        probes.append({"id": dialogue.id, "turns": turns})
    return probes


def track_probes(name, probes):
    states = slotwise.load(f"bundles/{name}").track(probes)
    return [probe | {"reports": [state.report() for state in row]} for probe, row in zip(probes, states, strict=True)]


def is_decisive(probe):
    """Whether another processor's int8 rounding is unlikely to change a decision."""
    beliefs = [belief for report in probe["reports"] for belief in report["belief"].values()]
    probabilities = [entry[side] for belief in beliefs for entry in belief["values"] for side in ("like", "dislike")]
    return all(belief["confidence"] > 0.7 for belief in beliefs) and not any(0.3 < p < 0.7 for p in probabilities)


def make_contexts(release, name, probes):
    """Serialize the context after turn 3, as the release's gateway does."""
    tracker, cases = slotwise.load(f"bundles/{name}"), []
    header = [tracker.ontology] + [Bundle.load(Path("bundles", name)).key() for _ in range(release != "0.1.0")]
    for probe in probes:
        content, reports = b"", []
        for index, turn in enumerate(probe["turns"]):
            [(state, context)] = tracker.advance([Turn.model_validate(turn)], [unpack(*header, content)])
            content = pack(*header, context)
            reports.append(state.report())
            if index == 2:
                case = {"context": content.decode(), "state": state.to_dict()}
        cases.append(case | {"turns": probe["turns"][3:], "reports": reports[3:]})
    return cases


def run_command(*arguments):
    command = [sys.executable, "-m", "slotwise", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def make_options(settings):
    return [word for setting in settings.split() for word in ("--set", setting)]


def generate_models(release, output_directory):
    from slotwise.registry.runs import start_run
    from slotwise.registry.versions import register

    products = write_inputs()
    write_archive(output_directory / "inputs.tar.xz", *sorted(Path().iterdir()))
    datasets = {name: Dataset(name) for name in ("shop", "multi", "single")}
    summaries = {
        name: {
            "fingerprint": dataset.fingerprint(),
            "dialogue_counts": {split: len(dataset.dialogues(split)) for split in ("train", "dev", "test")},
            "catalog": [[product.path.name, product.split, product.attributes] for product in dataset.catalog],
        }
        for name, dataset in datasets.items()
    }
    write_json(output_directory / "datasets.json", summaries)

    Path("bundles").mkdir()
    run_command("train", "shop", "--model", "mil", "--out", "bundles/mil", *make_options(f"{MIL} precision=float"))
    expected, contexts = {"mil": {}}, {}
    for name, recipe in (TRACKERS | (TRACKERS_OF_0_2_0 if release != "0.1.0" else {})).items():
        bundle = train_tracker(release, *recipe)
        bundle.save(Path("bundles", name))
        probes = track_probes(name, make_probes(release, recipe[0], products, 200 if name.endswith("int8") else 6))
        probes = list(filter(is_decisive, probes))[:6] if name.endswith("int8") else probes
        assert len(probes) == 6, f"{name} has only {len(probes)} decisive probes"
        expected[name] = {"dialogues": probes}
        if name in ("edst-recurrent", "nmbt", "nmbt-no-sbvl", "fusion-float"):
            contexts[name] = make_contexts(release, name, probes)
        print(name, bundle.scores, flush=True)
    for name in ("mil", "nmbt", "fusion-float"):
        model = slotwise.load(f"bundles/{name}")
        expected[name]["tags"] = {path: model.tag(path) for path in (f"shop-images/{i}.png" for i in range(50, 55))}
    write_archive(output_directory / "bundles.tar.xz", "bundles")
    (output_directory / "bundles").mkdir(exist_ok=True)
    for name, outputs in expected.items():
        write_json(output_directory / "bundles" / f"{name}.json", outputs)
    write_json(output_directory / "contexts.json", contexts)

    versions = []
    for name in ("template", "edst-recurrent"):
        bundle = Bundle.load(Path("bundles", name))
        with start_run("tracker", [datasets["multi"]]) as run:
            if release == "0.1.0":
                run.log_metrics(bundle.scores, prefix="best/")
            number = register(run, bundle, "tracker", {}).number
        versions.append({"version": number, "kind": bundle.kind, "objective": bundle.scores["objective"]})
    if release != "0.1.0":
        run_command("promote", "tracker", "2", "--force")
    store = FeatureStore.of(storage(), Bundle.load(Path("bundles/mil")).parts["backbone"])
    keys = sorted(store.keys())
    features = {
        key: {field: base64.b64encode(array.tobytes()).decode() for field, array in regions._asdict().items()}
        for key, regions in store.read(store.shards(keys[:2]))
    }
    stores = {"versions": versions, "store_name": store.folder.name, "keys": keys, "features": features}
    write_json(output_directory / "stores.json", stores)
    write_archive(output_directory / "stores.tar.xz", ".slotwise")


def read_curve(checkpoint):
    try:
        return torch.load(checkpoint, weights_only=True)["course"]["curve"]
    except FileNotFoundError:  # a trial that ends removes its checkpoint
        return []


def interrupt_command(arguments, condition):
    """Run the command in a new SLOTWISE_HOME, send SIGINT once `condition` holds, and return the job directory."""
    shutil.rmtree(".slotwise", ignore_errors=True)
    with subprocess.Popen([sys.executable, "-m", "slotwise", *arguments]) as process:
        while not any(map(condition, Path(".slotwise/jobs").glob("v1-*"))):
            assert process.poll() is None, f"{arguments} ended before it was interrupted"
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
    [job_directory] = Path(".slotwise/jobs").glob("v1-*")
    return job_directory


def describe_progress(directory):
    outcome = directory / "outcome.json"
    curve = json.loads(outcome.read_text())["curve"] if outcome.exists() else read_curve(directory / "checkpoint.pt")
    return {"run_id": (directory / "run").read_text(), "epoch_seconds": [epoch["seconds"] for epoch in curve]}


def has_finished_and_unfinished_trials(job_directory):
    checkpoints = job_directory.glob("trial-*/checkpoint.pt")
    return any(job_directory.glob("trial-*/outcome.json")) and any(0 < len(read_curve(c)) < 3 for c in checkpoints)


def generate_jobs(release, output_directory):
    with tarfile.open(output_directory / "inputs.tar.xz") as archive:
        archive.extractall()
    for kind, settings in JOBS.items():
        arguments = ["train", "multi", "--model", kind, *make_options(f"{settings} checkpoint_seconds=0")]
        epoch_count = resolve_config(kind, None, settings.split()).epochs
        job_directory = interrupt_command(
            arguments, lambda job, count=epoch_count: len(read_curve(job / "checkpoint.pt")) >= count // 2
        )
        progress = describe_progress(job_directory)
        assert len(progress["epoch_seconds"]) < epoch_count, f"{kind} finished before SIGINT stopped it"
        write_archive(output_directory / f"job-{kind}.tar.xz", ".slotwise")
        objective = train_tracker(release, "multi", kind, None, settings).scores["objective"]
        expected = {"arguments": arguments, "epoch_count": epoch_count, "uninterrupted_objective": objective}
        write_json(output_directory / f"job-{kind}.json", expected | progress)

    write_json(Path("search.yaml"), SEARCH)
    arguments = ["tune", "search.yaml", "multi"]
    job_directory = interrupt_command(arguments, has_finished_and_unfinished_trials)
    directories = [path.parent for path in sorted(job_directory.glob("trial-*/run"))]
    trials = [describe_progress(path) | {"finished": (path / "outcome.json").exists()} for path in directories]
    assert {trial["finished"] for trial in trials} == {True, False}, "every trial finished before SIGINT"
    write_archive(output_directory / "job-search.tar.xz", ".slotwise", "search.yaml")
    expected = {"arguments": arguments, "run_id": (job_directory / "run").read_text(), "trials": trials}
    write_json(output_directory / "job-search.json", expected | {"epoch_count": SEARCH["fixed"]["epochs"]})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", choices=["0.1.0", "0.2.0"])
    parser.add_argument("stage", choices=["models", "jobs"])
    options = parser.parse_args()
    project_directory = WORK_DIRECTORY / f"{options.release}-{options.stage}"
    output_directory = ARTIFACTS / options.release
    project_directory.mkdir(parents=True)
    output_directory.mkdir(parents=True, exist_ok=True)
    os.chdir(project_directory)
    for name in ("SLOTWISE_HOME", "SLOTWISE_STORAGE", "MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI", "RAY_ADDRESS"):
        os.environ.pop(name, None)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # children inherit a background shell's ignored SIGINT
    torch.set_num_threads(1)
    try:
        (generate_models if options.stage == "models" else generate_jobs)(options.release, output_directory)
    finally:
        shutil.rmtree(project_directory)


if __name__ == "__main__":
    main()
