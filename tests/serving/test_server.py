"""One text server that follows an alias. Every test leaves version 1 serving, with all its replicas running."""

import asyncio
import base64
import json
import shutil
import subprocess
import sys
import time
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import grpc
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

import slotwise
from benchmarks.malformed import count_statuses
from benchmarks.serving_faults import (
    count_differing_states,
    generate_load,
    kill_deployment,
    list_replica_pids,
    wait_for_version,
)
from slotwise.cli.main import app
from slotwise.client.messages import SERVICE, STATUS_CODES
from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.data.dialogue_log import read_dialogue_log
from slotwise.dialogue.turns import Dialogue
from slotwise.models.bundle import MODEL
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version, restore_previous_champion
from slotwise.runtime.session import get_logs_directory
from slotwise.serving import deployments
from slotwise.serving.application import run_server
from slotwise.serving.handles import PING_INTERVAL_SECONDS, PING_TIMEOUT_SECONDS
from slotwise.serving.settings import ServeSettings
from tests.helpers import find_free_port, wait_until
from tests.registry.helpers import register_test_version
from tests.serving.helpers import (
    NOT_SERVING,
    SERVING,
    build_faulty_replica_classes,
    build_text_turns,
    call_method,
    create_http_client,
    get_health,
)

pytestmark = pytest.mark.integration


@dataclass(frozen=True)
class Server:
    address: str
    model_name: str
    settings: ServeSettings
    control_directory: Path  # see build_faulty_replica_classes

    def get_version(self, number):
        return f"models:/{self.model_name}/{number}"

    def read_metrics(self):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        text = opener.open(f"http://127.0.0.1:{self.settings.metrics_port}/metrics").read().decode()
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return {(sample.name, *sorted(sample.labels.values())): sample.value for sample in samples}

    def count_pending_turns(self):
        return self.read_metrics()["slotwise_queue_turns",]

    def track_texts(self, *texts):
        """Returns the status of each text, sent as one batch."""
        outcomes = call_method(self.address, "TrackBatch", turns=build_text_turns(*texts)).outcomes
        return [STATUS_CODES[outcome.failure.code].name for outcome in outcomes]


@pytest.fixture(scope="module")
def running_server(ray_session, stored_project, trained, tmp_path_factory):
    """Version 1 is EDST, version 2 has other slots, and version 3 cannot be loaded."""
    name, directory = f"served-{uuid.uuid4().hex[:8]}", tmp_path_factory.mktemp("faults")
    edst = load_bundle(stored_project / "bundles" / "edst-recurrent")
    broken = edst.with_parts({MODEL: edst.parts[MODEL]._replace(tensors={})})
    for bundle in (edst, trained("template"), broken):
        register_test_version(name, bundle)
    settings = ServeSettings(
        port=0,
        poll_seconds=0.5,
        max_waiting=300,
        http_port=find_free_port(),
        metrics_port=find_free_port(),
        log_dialogues=tmp_path_factory.mktemp("log"),
        slot_deployments=1,
        max_replicas=1,
    )
    with pytest.MonkeyPatch.context() as patch:
        encoder_class, slot_class = build_faulty_replica_classes(directory)
        patch.setattr(deployments, "EncoderReplica", encoder_class)
        patch.setattr(deployments, "SlotReplica", slot_class)
        patch.setitem(deployments.LIFECYCLE_OPTIONS, "max_constructor_retry_count", 1)  # each retry imports torch
        with run_server(f"models:/{name}@champion", settings) as address:
            yield Server(address, name, settings, directory)


@pytest.fixture
def server(running_server):
    for path in running_server.control_directory.iterdir():
        path.unlink()
    yield running_server
    (running_server.control_directory / "release-all").touch()
    assert running_server.track_texts("not red") == ["OK"]  # waits for any replica that is restarting
    wait_until(lambda: [len(pids) > 0 for pids in list_replica_pids(running_server.address).values()] == [True] * 3)
    with grpc.insecure_channel(running_server.address) as channel:
        wait_until(lambda: get_health(channel) == SERVING)


@pytest.fixture
def tracker(server):
    with slotwise.connect(server.address) as connected:
        yield connected


@pytest.fixture(scope="module")
def local_tracker(stored_project):
    return slotwise.load(stored_project / "bundles" / "edst-recurrent")


@pytest.fixture(scope="module")
def dataset(stored_project):
    return Dataset(stored_project / "shop")


def test_served_states_equal_local_states_in_any_batch(tracker, local_tracker, dataset):
    dialogues = dataset.read_split("train")
    expected = local_tracker.track(dialogues)
    assert tracker.track(dialogues * 2) == expected * 2
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda dialogue: tracker.track([dialogue])[0], dialogues[:48])) == expected[:48]


def test_async_client_equals_local_tracker(server, local_tracker, dataset):
    async def run_client():
        async with await slotwise.connect_async(server.address) as tracker:
            chat = tracker.dialogue()
            await chat.turn(set_state={"size": {"dont_care": True}})
            return await chat.turn("not red"), await tracker.track(dataset.get_split_path("dev"))

    state, tracked = asyncio.run(run_client())
    assert state.to_dict() == {"colour": {"dislike": ["red"]}, "size": {"dont_care": True}}
    assert state.version == server.get_version(1)
    assert tracked == local_tracker.track(dataset.get_split_path("dev"))


def test_conversation_resumes_across_clients_and_processes(server, tracker, local_tracker):
    texts = ["not red", "make it round instead", "small too please", "green too please", "not yellow"]
    reference = local_tracker.dialogue()
    expected = [reference.turn(text).report() for text in texts]

    local = local_tracker.dialogue()
    local.turn(texts[0])
    remote = tracker.dialogue(context=local.context)
    assert remote.state == local.state
    assert remote.turn(texts[1]).report() == expected[1]

    program = f"""
import sys, slotwise
chat = slotwise.connect("{server.address}").dialogue(context=sys.stdin.buffer.read())
chat.turn("{texts[2]}")
sys.stdout.buffer.write(chat.context)
"""
    context = subprocess.check_output([sys.executable, "-c", program], input=remote.context)

    async def resume_with_asyncio():
        async with await slotwise.connect_async(server.address) as async_tracker:
            chat = async_tracker.dialogue(context=context)
            assert chat.state.to_dict() == expected[2]["state"]
            assert (await chat.turn(texts[3])).report() == expected[3]
            return chat.context

    assert local_tracker.dialogue(context=asyncio.run(resume_with_asyncio())).turn(texts[4]).report() == expected[4]
    with pytest.raises(SlotwiseError, match="context"):
        tracker.dialogue(context=b"junk")


def test_dialogue_over_grpc_and_http_is_logged_as_one(server, tracker):
    chat = tracker.dialogue()
    chat.turn("not red, for the log")
    with create_http_client(server.settings.http_port) as client:
        request = {"user": {"text": "not small"}, "context": base64.b64encode(chat.context).decode()}
        reply = client.post("/v1/track", json=request).json()
    assert [slot["dislike"] for slot in reply["slots"]] == [["red"], [], ["small"]]

    def list_logged_texts():
        dialogues = read_dialogue_log(server.settings.log_dialogues)
        return [[turn.input.user.text for turn in dialogue.turns] for dialogue in dialogues]

    wait_until(lambda: server.read_metrics()["slotwise_logged_turns_total", "written"])
    wait_until(lambda: ["not red, for the log", "not small"] in list_logged_texts())
    assert ["hello"] not in list_logged_texts()  # the warm-up turn


def test_hypotheses_and_beliefs_are_transmitted(tracker, local_tracker):
    nbest = [("make it round instead", 0.3), ("make it square instead", 0.7)]
    served = tracker.dialogue().turn(nbest=nbest).report()
    assert served == local_tracker.dialogue().turn(nbest=nbest).report()
    assert [entry["value"] for entry in served["belief"]["shape"]["values"][:2]] == ["square", "round"]


def test_track_command_gives_the_same_output_through_the_server(server, dataset):
    served, local = (
        CliRunner().invoke(app, ["track", *source, str(dataset.get_split_path("test"))]).stdout
        for source in (["--server", server.address], [server.get_version(1)])
    )
    assert served == local and served.count("\n") == 5


def test_client_generated_from_the_proto_can_converse(server, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "serve_deploy" / "slotwise.proto", tmp_path)
    program = f"""
from grpc_tools import protoc
protoc.main(["protoc", "-I.", "--python_out=.", "--grpc_python_out=.", "slotwise.proto"])
import grpc, slotwise_pb2 as pb, slotwise_pb2_grpc as stubs
turns = [pb.TrackRequest(user=pb.User(text=text)) for text in ("not red", "x" * 4001, "make it round instead")]
for outcome in stubs.TrackerStub(grpc.insecure_channel("{server.address}")).Converse(iter(turns)):
    print(outcome.failure.code, *[value for slot in outcome.reply.slots for value in (*slot.like, *slot.dislike)])
"""
    lines = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).splitlines()
    assert lines == ["0 red", "3", "0 red round"]


def test_slots_share_a_deployment_above_the_limit(server):
    assert list_replica_pids(server.address).keys() == {"gateway", "encoder", "slots-0-2"}


def test_health_reflection_and_description(server):
    with grpc.insecure_channel(server.address) as channel:
        assert SERVICE in ProtoReflectionDescriptorDatabase(channel).get_services()
        wait_until(lambda: get_health(channel) == SERVING)
    description = call_method(server.address, "Describe")
    assert (description.model, description.version) == (f"models:/{server.model_name}@champion", server.get_version(1))
    assert list(json.loads(description.ontology_json)["slots"]) == ["colour", "shape", "size"]


@pytest.mark.parametrize(
    ("invalid_turn", "message"),
    [
        ({"context": b"\x80\x04junk"}, "context"),
        ({"user": {"text": "x" * 4001}}, "4000"),
        ({"user": {"nbest": [{"p": float("nan")}]}}, "nbest"),
        ({"user": {"nbest": [{"p": 1}] * 21}}, "at most 20"),
        ({"user": {"images": [{}] * 17}}, "at most 16"),
        ({"user": {"set_state": [{"slot": "shape", "like": ["round", "square"]}]}}, "several values"),
        ({"system": {"acts": [{"act": "request", "slot": "shap"}]}}, "did you mean 'shape'"),
    ],
)
def test_invalid_turn_is_rejected_without_failing_its_batch(running_server, invalid_turn, message):
    turns = [invalid_turn, *build_text_turns("not red")]
    invalid, valid = call_method(running_server.address, "TrackBatch", turns=turns).outcomes
    assert message in invalid.failure.message
    assert valid.reply.slots[0].dislike == ["red"]
    with pytest.raises(grpc.RpcError) as caught:
        call_method(running_server.address, "Track", **invalid_turn)
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_malformed_requests_are_valid_or_invalid_argument(server):
    assert count_statuses(server.address, 800).keys() == {"OK", "INVALID_ARGUMENT"}


def test_replica_exception_is_internal_and_isolated_and_not_retried(server, tracker):
    assert server.track_texts("not red", "xyzzy MEMORY", "not small") == ["OK", "INTERNAL", "OK"]
    previous_count = len(list(server.control_directory.glob("raised-*")))
    with pytest.raises(SlotwiseError, match=r"INTERNAL: .*MemoryError"):
        tracker.dialogue().turn("xyzzy MEMORY")
    assert len(list(server.control_directory.glob("raised-*"))) == previous_count + 1
    logs = [path.read_bytes() for path in get_logs_directory().rglob("*.*") if path.is_file()]
    assert any(b"MemoryError in" in log for log in logs) and not any(b"xyzzy" in log for log in logs)


def test_turn_that_kills_a_replica_is_internal_and_isolated(server):
    assert server.track_texts("not red", "EXIT", "not small") == ["OK", "INTERNAL", "OK"]


def test_bulk_request_blocks_neither_other_turns_nor_health_checks(server, tracker):
    directory, encoder_pids = server.control_directory, list_replica_pids(server.address)["encoder"]
    with ThreadPoolExecutor(3) as pool, grpc.insecure_channel(server.address) as channel:
        try:
            bulk = pool.submit(server.track_texts, *["BLOCK " + "not red " * 499] * 96)
            wait_until((directory / "blocked-0").exists)
            cheap = pool.submit(lambda: tracker.dialogue().turn("not red"))
            expensive = pool.submit(lambda: tracker.dialogue().turn(nbest=[("not red " * 500, 1)] * 20))
            wait_until(lambda: server.count_pending_turns() == 98)
            time.sleep(2 * PING_INTERVAL_SECONDS + PING_TIMEOUT_SECONDS + 1)  # a blocked ping would have timed out
            wait_until(lambda: get_health(channel) == SERVING, 30)

            (directory / "release-0").touch()
            assert cheap.result(60)["colour"].dislike == ("red",)  # it waited for one bulk batch
            for index in range(1, 10):  # of 32
                (directory / f"release-{index}").touch()
            expensive.result(60)  # it waited only for the calls that had started
            assert not bulk.done()
        finally:
            (directory / "release-all").touch()
        assert set(bulk.result()) == {"OK"}
    assert list_replica_pids(server.address)["encoder"][0] == encoder_pids[0]


def test_overload_is_rejected_and_counted_and_spares_interactive_turns(server):
    rejected_key = "slotwise_turns_total", "RESOURCE_EXHAUSTED", server.get_version(1)
    with ThreadPoolExecutor(3) as pool:
        try:
            first = pool.submit(server.track_texts, *["BLOCK not red"] * 200)
            wait_until(lambda: server.count_pending_turns() == 200)
            second = pool.submit(server.track_texts, *["not red"] * 200)
            wait_until(lambda: server.count_pending_turns() == 300)
            interactive = pool.submit(server.track_texts, "not red")
            wait_until(lambda: server.count_pending_turns() == 301)
        finally:
            (server.control_directory / "release-all").touch()
    assert first.result() + interactive.result() == ["OK"] * 201
    assert second.result() == ["OK"] * 100 + ["RESOURCE_EXHAUSTED"] * 100
    metrics = server.read_metrics()
    assert metrics[rejected_key] >= 100 and metrics["slotwise_queue_turns",] == 0
    assert metrics["slotwise_model_info", server.get_version(1)] == 1
    assert metrics["slotwise_batch_turns_sum",] >= metrics["slotwise_turn_seconds_count",] > 300


def test_no_turn_is_lost_when_replicas_are_killed(server, dataset):
    with (
        grpc.insecure_channel(server.address) as channel,
        generate_load(server.address, dataset.read_split("dev"), client_count=4, delay_seconds=0.1) as records,
        ThreadPoolExecutor(1) as pool,
    ):
        wait_until(lambda: get_health(channel) == SERVING)
        (marker := server.control_directory / "block-start").touch()
        try:
            recovery = pool.submit(kill_deployment, server.address, "encoder", records)
            wait_until(lambda: get_health(channel) == NOT_SERVING)
        finally:
            marker.unlink()
        recovery.result()
        wait_until(lambda: get_health(channel) == SERVING)
        kill_deployment(server.address, "slot", records)
        kill_deployment(server.address, "gateway", records)
    assert count_differing_states(records) == 0


def test_promotion_to_other_slots_and_rollback_keep_clients_and_state(server, tracker, restaurant_dataset):
    dialogues = [Dialogue(id="d", turns=build_text_turns("not red", "thai food", "small too please"))]
    chat = tracker.dialogue()
    chat.turn("not red")
    with (
        slotwise.connect(server.address) as file_tracker,
        generate_load(server.address, dialogues * 2, client_count=2, delay_seconds=0.1) as records,
    ):
        promote_version(server.model_name, 2, force=True)
        try:
            wait_for_version(server.get_version(2), records)
            assert chat.turn(set_state={"food": {"like": ["thai"]}}).to_dict() == {"food": {"like": ["thai"]}}
            assert list(tracker.ontology.slots) == ["food", "area"]
            assert len(file_tracker.track(restaurant_dataset.get_split_path("test"))) == 25
        finally:
            restore_previous_champion(server.model_name)
            wait_for_version(server.get_version(1), records)
    assert chat.turn("not small").to_dict() == {"colour": {"dislike": ["red"]}, "size": {"dislike": ["small"]}}
    assert count_differing_states(records) == 0


def test_broken_version_and_unreachable_registry_keep_the_current_version(server, tracker, caplog, monkeypatch):
    promote_version(server.model_name, 3, force=True)
    try:
        wait_until(lambda: f"cannot load {server.get_version(3)}" in caplog.text, 200)
        assert tracker.dialogue().turn("not red").version == server.get_version(1)
    finally:
        restore_previous_champion(server.model_name)
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{find_free_port()}")
    wait_until(lambda: "cannot read the registry" in caplog.text)
    assert tracker.dialogue().turn("not red")["colour"].dislike == ("red",)
