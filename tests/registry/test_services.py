"""The commands and the registry, on data with services."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.evaluation.evaluate import compute_metrics, load_model_for_data
from slotwise.models.extension import replace_ontology
from slotwise.registry.client import get_tracking_uri, open_mlflow_client
from slotwise.registry.versions import MIN_DEV_SIZE
from tests.evaluation.helpers import TRAVEL_ONTOLOGY, build_like, build_turn
from tests.registry.helpers import invoke_command, register_test_version
from tests.training_helpers import train_in_process


@pytest.fixture(scope="module")
def service_dataset(restaurant_dataset, tmp_path_factory):
    """The restaurant dev split, with a service whose name MLflow does not allow in a metric name."""
    fields = restaurant_dataset.ontology.model_dump()
    slots = {name: slot | {"service": "eat & drink"} for name, slot in fields["slots"].items()}
    ontology = Ontology(**fields | {"format": 2, "services": {"eat & drink": {}}, "slots": slots})
    dialogues = restaurant_dataset.read_split("dev")
    for dialogue in dialogues:
        for turn in dialogue.turns:
            turn.services = ["eat & drink"]
    return write_dataset(tmp_path_factory.mktemp("data") / "services", ontology, {"dev": dialogues})


def test_frame_scores_reach_mlflow_versions_and_promotion(bundle, service_dataset):
    service_bundle = replace(bundle, ontology=service_dataset.ontology, dev_digest="")
    metrics = compute_metrics(
        load_model_for_data(service_bundle, service_dataset.directory), service_dataset.directory, "dev"
    )
    service_bundle = replace(
        service_bundle, scores=metrics.compute_scores() | {"objective": metrics.compute_objective()}
    )
    for version_bundle in (service_bundle, service_bundle, bundle):
        register_test_version("services", version_bundle, dev_items=service_dataset.read_split("dev"))
    command = ["evaluate", "models:/services/1", service_dataset.directory, "--split", "dev", "--json"]
    scores, no_acts_scores = (json.loads(invoke_command(*command, *options)) for options in ([], ["--no-acts"]))
    assert scores["frame_joint_goal"] == scores["joint_goal"] > no_acts_scores["joint_goal"]
    with open_mlflow_client() as client:
        logged = client.get_run(client.get_model_version("services", "1").run_id).data.metrics
    assert logged["evaluation/services-dev/service_eat _ drink"] == scores["service/eat & drink"]
    assert logged["evaluation/services-dev-no-acts/joint_goal"] == no_acts_scores["joint_goal"]
    assert json.loads(invoke_command("versions", "services", "--json"))[0]["frame_joint_goal"] == scores["joint_goal"]
    assert invoke_command("promote", "services", 2) == "models:/services/2\n"
    with pytest.raises(SlotwiseError, match="only one version reads the `services`"):
        invoke_command("promote", "services", 3)


def test_model_with_fixed_slots_rejects_typed_data_and_ontology_option(bundle, tmp_path):
    dataset = write_dataset(tmp_path / "travel", TRAVEL_ONTOLOGY, {"test": []})
    for data in (dataset.directory, dataset.get_split_path("test")):
        with pytest.raises(SlotwiseError, match=r"slot 'hotel-name' has type text, .* template .* --model schema$"):
            load_model_for_data(bundle, data)
    with pytest.raises(SlotwiseError, match="template model tracks only the ontology that it was trained with"):
        load_model_for_data(bundle, dataset.directory, dataset.directory / "ontology.json")
    (dataset.directory / "ontology.json").write_text('{"informable": {}}')
    assert load_model_for_data(bundle, dataset.get_split_path("test")).ontology == bundle.ontology


def write_travel_dataset(directory, services):
    """Has one dialogue for each of `services`, repeated until dev is large enough for `promote`."""
    turns = {
        "hotel": ("book the ritz", {"hotel-name": build_like("ritz")}, "book"),
        "taxi": ("a taxi at 6 pm", {"taxi-time": build_like("18:00")}, "order"),
    }
    dialogues = []
    for service in services:
        text, state, intent = turns[service]
        turn = build_turn(state, user={"text": text}, services=[service], intents={service: intent})
        dialogues += [Dialogue(id=f"{service}-{index}", turns=[turn]) for index in range(MIN_DEV_SIZE)]
    ontology = Ontology(
        format=2,
        services={name: TRAVEL_ONTOLOGY.services[name] for name in services},
        slots={name: slot for name, slot in TRAVEL_ONTOLOGY.slots.items() if slot.service in services},
    )
    return write_dataset(directory, ontology, dict.fromkeys(("train", "dev"), dialogues))


def test_schema_model_is_scored_with_ontology_of_data(vectors, tmp_path):
    import mlflow.pyfunc

    hotel, travel = (write_travel_dataset(tmp_path / "-".join(s), s) for s in (["hotel"], ["hotel", "taxi"]))
    bundle = train_in_process([hotel], "schema", vectors, "epochs=1")
    register_test_version("travel", bundle, dev_items=hotel.read_split("dev"))
    register_test_version("travel", replace_ontology(bundle, travel.ontology), dev_items=travel.read_split("dev"))
    command = ["evaluate", "models:/travel/1"]
    scores = json.loads(invoke_command(*command, travel.directory, "--split", "dev", "--json"))
    assert (scores["frames/seen"], scores["frames/unseen"]) == (MIN_DEV_SIZE, MIN_DEV_SIZE)
    assert scores["frame_joint_goal/seen"] == bundle.scores["frame_joint_goal"]
    assert "taxi (unseen)" in invoke_command(*command, travel.get_split_path("dev"), "--report", tmp_path / "a.html")
    assert "taxi (unseen)" in (tmp_path / "a.html").read_text()
    options = ["--split", "dev", "--ontology", travel.directory / "ontology.json"]
    assert "slot/taxi-time" in invoke_command(*command, hotel.directory, *options)
    assert invoke_command("promote", "travel", 2) == "models:/travel/2\n"  # scores version 1 on the taxi dialogues

    mlflow.set_tracking_uri(get_tracking_uri())
    try:
        model = mlflow.pyfunc.load_model("models:/travel@champion")
    finally:
        mlflow.set_tracking_uri(None)
    turn = {"user": {"set_state": {"taxi-time": {"like": ["6 pm"]}}}, "services": ["taxi"]}
    [line] = model.predict(pd.DataFrame({"dialogue": [json.dumps({"id": "d", "turns": [turn]})]}))["tracked"]
    [tracked] = json.loads(line)["turns"]
    assert (tracked["state"], tracked["services"]) == ({"taxi-time": {"like": ["18:00"]}}, ["taxi"])
