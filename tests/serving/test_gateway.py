"""A gateway's HTTP server, dialogue log and metrics, with the encoder in this process in place of Ray."""

import asyncio
import base64
import json
import random
import ssl
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import httpx2
import jsonschema
import pytest

import slotwise
from slotwise.client import slotwise_pb2 as pb
from slotwise.data.dialogue_log import DialogueLogWriter, read_dialogue_log
from slotwise.registry.loading import load_bundle
from slotwise.serving import dialogue_logger, http_server, service
from slotwise.serving.deployments import describe_version
from slotwise.serving.dialogue_logger import DialogueLogger
from slotwise.serving.grpc_server import GrpcServer
from slotwise.serving.http_server import HttpServer
from slotwise.serving.metrics import Metrics
from slotwise.serving.pipeline import Pipeline
from slotwise.serving.replicas import EncoderReplica
from slotwise.serving.service import TrackerService
from slotwise.serving.settings import ServeSettings
from tests.helpers import find_free_port, wait_until
from tests.serving.helpers import TOKEN, build_text_turns, create_http_client, write_certificate

JSON_HEADERS = {"content-type": "application/json"}


@dataclass(frozen=True)
class LocalGateway:
    settings: ServeSettings
    service: TrackerService
    metrics: Metrics
    logger: DialogueLogger

    def read_metric(self, name, **labels):
        return self.metrics.registry.get_sample_value(name, labels)


@pytest.fixture(scope="module")
def model(stored_project):
    return stored_project / "bundles" / "template"


@pytest.fixture
def start_gateway(model, tmp_path, monkeypatch):
    bundle = load_bundle(model)
    monkeypatch.setattr("ray.get", lambda reference: reference)
    handle = SimpleNamespace(remote=EncoderReplica([bundle], [], 1, None))
    monkeypatch.setattr("ray.serve.get_deployment_handle", lambda *_: handle)

    @contextmanager
    def run_gateway(**options):
        settings = ServeSettings(port=find_free_port(), http_port=find_free_port(), slot_deployments=0, **options)
        metrics, secrets, loop = Metrics(), settings.load_secrets(), asyncio.new_event_loop()
        logger = DialogueLogger(DialogueLogWriter(tmp_path / "log", 10**6), metrics)
        tracker_service, servers = TrackerService(metrics, logger), []
        tracker_service.set_pipeline(Pipeline(describe_version("app", "m", "1", bundle, settings), settings, metrics))

        async def start_servers():
            servers.extend(one(tracker_service, settings, secrets) for one in (GrpcServer, HttpServer))
            await asyncio.gather(*(server.start() for server in servers))

        (thread := threading.Thread(target=loop.run_forever)).start()
        with closing(loop):
            try:
                asyncio.run_coroutine_threadsafe(start_servers(), loop).result()
                yield LocalGateway(settings, tracker_service, metrics, logger)
            finally:
                for server in servers:
                    asyncio.run_coroutine_threadsafe(server.stop(), loop).result()
                logger.close(30)
                loop.call_soon_threadsafe(loop.stop)
                thread.join()

    return run_gateway


@pytest.fixture
def gateway(start_gateway):
    with start_gateway() as started:
        yield started


@pytest.fixture
def client(gateway):
    with create_http_client(gateway.settings.http_port) as http_client:
        yield http_client


@pytest.fixture
def tracker(gateway):
    with slotwise.connect(gateway.settings.address) as connected:
        yield connected


def test_http_conversation_equals_a_local_one_and_matches_the_openapi_document(client, model):
    document, chat, context = client.get("/openapi.json").json(), slotwise.load(model).dialogue(), ""

    def call_operation(verb, path, request=None):
        operation, response = document["paths"][path][verb], client.request(verb, path, json=request)
        messages = [(response.json(), operation["responses"][str(response.status_code)])]
        for message, declaration in messages + ([(request, operation["requestBody"])] if request else []):
            jsonschema.validate(message, document | declaration["content"]["application/json"]["schema"])
        return response.json()

    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
    for text in ("not red", "make it round instead"):
        reply, state = (
            call_operation("post", "/v1/track", {"user": {"text": text}, "context": context}),
            chat.turn(text),
        )
        served = {
            slot["slot"]: (tuple(slot["like"]), tuple(slot["dislike"]), slot["dont_care"]) for slot in reply["slots"]
        }
        assert (served, reply["confidence"]) == (dict(state), pytest.approx(state.confidence))
        context = reply["context"]
    valid, invalid = call_operation("post", "/v1/track-batch", {"turns": build_text_turns("red", "x" * 4001)})[
        "outcomes"
    ]
    assert valid["reply"]["version"] == "1" and invalid["failure"]["code"] == 3
    assert call_operation("post", "/v1/track", {"context": "anVuaw=="})["code"] == 3
    assert call_operation("get", "/v1/model")["kind"] == "template"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"", "not valid JSON"),
        (b'{"user": {"text": "\xff"}}', "UTF-8"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "not a JSON object"),
        (b'{"user": {"txt": "red"}}', "txt"),
        (b'{"user": "red"}', "user"),
        (b'{"user": {"text": "red", "text": "blue"}}', "twice"),
        (b'{"user": {"text": "\\ud800"}}', "surrogate"),
        (b'{"\\ud800": 1}', "openapi"),
        (b'{"services": [' + b"0," * 200_000 + b"0]}", "200,000"),
        (b'{"turns": []}', "turns"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_body_is_rejected_with_its_cause(client, body, message):
    response = client.post("/v1/track", content=body, headers=JSON_HEADERS)
    assert (response.status_code, response.json()["code"]) == (400, 3) and message in response.json()["message"]


def test_random_json_is_valid_or_rejected(client):
    rng = random.Random(0)
    keys = [*pb.TrackRequest.DESCRIPTOR.fields_by_name, "text", "act", "slot", "content", "attributes", "p", "\ud800"]

    def build_value(depth):
        scalar = rng.choice([None, True, 1, 10**400, -1.5, float("nan"), "", "red", "colour", "é", "\ud800", "="])
        if depth == 0 or (kind := rng.random()) < 0.25:
            return scalar
        children = [build_value(depth - 1) for _ in range(rng.randint(0, 2))]
        return children if kind < 0.55 else {rng.choice(keys): child for child in children}

    fields = ["text", "acts", "images", "nbest", "set_state"]
    bodies = [{rng.choice(["user", "system"]): {rng.choice(fields): build_value(3)}} for _ in range(400)]
    bodies += [{rng.choice(keys): build_value(2)} for _ in range(100)]
    statuses = {client.post("/v1/track", content=json.dumps(one), headers=JSON_HEADERS).status_code for one in bodies}
    assert statuses == {200, 400}


def test_size_limits_apply_to_declared_and_chunked_bodies(client, gateway, monkeypatch):
    def post_padded_body(size, is_chunked=False):
        body = b"{}".ljust(size)
        return client.post("/v1/track", content=iter([body]) if is_chunked else body, headers=JSON_HEADERS)

    monkeypatch.setattr(http_server, "MAX_MESSAGE_BYTES", 300_000)
    monkeypatch.setattr(service, "MAX_PENDING_BYTES", 400_000)
    assert all("MB" in post_padded_body(300_001, is_chunked).json()["message"] for is_chunked in (False, True))
    with gateway.service.reserve_bytes(200_000):
        assert [post_padded_body(size).status_code for size in (300_000, 1000)] == [429, 200]
    assert [post_padded_body(300_000).status_code for _ in range(2)] == [200, 200]


def test_web_page_cannot_call_a_server_that_has_no_token(client):
    assert client.post("/v1/track", content="{}", headers={"content-type": "text/plain"}).status_code == 400
    assert client.get("/v1/model", headers={"host": "rebound.example"}).status_code == 403
    assert client.get("/v1/model", headers={"host": "[::1]:80"}).status_code == 200


def test_unknown_route_lists_the_calls_and_health_follows_the_service(client, gateway):
    assert [client.get(path).status_code for path in ("/track", "/v1/track", "/healthz")] == [404, 405, 503]
    assert "POST /v1/track" in client.get("/").json()["message"]
    gateway.service.is_healthy = True
    assert client.get("/healthz").json() == {"status": "SERVING"}


def test_http_enforces_the_token_and_tls(start_gateway, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTWISE_TOKEN", TOKEN)
    tls = write_certificate(tmp_path)
    trust = ssl.create_default_context(cafile=tls["tls_cert"])
    with (
        start_gateway(**tls) as gateway,
        create_http_client(gateway.settings.http_port, "https", verify=trust) as client,
    ):
        headers = [{"authorization": value} for value in ("", TOKEN, f"Bearer {TOKEN}x", f"Bearer {TOKEN}")]
        assert [client.post("/v1/track", json={}, headers=one).status_code for one in headers] == [401, 401, 401, 200]
        with create_http_client(gateway.settings.http_port) as plain_client, pytest.raises(httpx2.TransportError):
            plain_client.get("/healthz")


def test_interleaved_dialogues_with_equal_states_are_logged_apart(gateway, tracker, client, model, tmp_path):
    chats = {"hello": tracker.dialogue(), "hi": tracker.dialogue()}
    for greeting, chat in chats.items():
        chat.turn(greeting)
    state = chats["hi"].turn("not red", system="Any colour?", now="2027-03-05T18:30")
    image = {"content": base64.b64encode(b"pixels").decode(), "product_id": "sku-1"}
    context = base64.b64encode(chats["hello"].context).decode()
    client.post("/v1/track", json={"user": {"text": "this", "images": [image]}, "context": context})
    gateway.logger.close(30)
    first, second = (dialogue.turns for dialogue in read_dialogue_log(tmp_path / "log"))
    assert [turn.input.user.text for turn in first + second] == ["hello", "this", "hi", "not red"]
    assert (second[1].input.system.text, second[1].input.now.hour, second[1].version) == ("Any colour?", 18, "1")
    assert second[1].prediction.model_dump(include=state.report().keys()) == state.report()
    [logged_image] = first[1].input.images
    assert (logged_image.read(), logged_image.product_id) == (b"pixels", "sku-1") and first[1].input.now
    assert slotwise.load(model).dialogue(context=chats["hi"].context).state == state


def test_unwritable_log_fails_no_turn_and_recovers(gateway, tracker, tmp_path):
    (tmp_path / "log").touch()
    assert tracker.dialogue().turn("not red")["colour"].dislike == ("red",)
    wait_until(lambda: gateway.read_metric("slotwise_logged_turns_total", outcome="failed") == 1)
    (tmp_path / "log").unlink()
    tracker.dialogue().turn("not red")
    wait_until(lambda: gateway.read_metric("slotwise_logged_turns_total", outcome="written") == 1)


def test_blocked_log_delays_no_turn_and_its_queue_is_bounded(gateway, tracker, monkeypatch):
    release_event = threading.Event()
    monkeypatch.setattr(DialogueLogWriter, "write_turn", lambda *_: release_event.wait())
    monkeypatch.setattr(dialogue_logger, "MAX_QUEUED_BYTES", 3.5 * dialogue_logger.ENTRY_OVERHEAD_BYTES)
    try:
        assert len(tracker.track([{"id": "d", "turns": build_text_turns("red") * 10}])[0]) == 10
    finally:
        release_event.set()
    assert gateway.read_metric("slotwise_logged_turns_total", outcome="dropped") == 7
    wait_until(lambda: gateway.read_metric("slotwise_logged_turns_total", outcome="written") == 3)


def test_confidence_and_unresolved_turns_are_counted(gateway, tracker):
    states = [tracker.dialogue().turn("not red"), tracker.dialogue().turn("like this", images=[b"ignored"])]
    assert [state.unresolved for state in states] == [(), ({"source": "user_image", "turn": 0, "index": 0},)]
    assert gateway.read_metric("slotwise_unresolved_turns_total", version="1") == 1
    confidence_sum = gateway.read_metric("slotwise_turn_confidence_sum", version="1")
    assert confidence_sum == pytest.approx(sum(state.confidence for state in states))
