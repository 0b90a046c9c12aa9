"""The client against a scripted gRPC server on loopback, which gives replies that a real server rarely does."""

import asyncio
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

import slotwise
from slotwise.cli import opening
from slotwise.client import slotwise_pb2 as pb
from slotwise.client import transport
from slotwise.client.messages import SERVICE, UNARY_METHODS
from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.conversation import build_turn
from tests.helpers import build_restaurant_ontology, find_free_port, wait_until

SUCCESS = pb.Outcome(reply=pb.TrackReply(version="1", slots=[{"slot": "food", "like": ["thai"]}]))


class ScriptedServer:
    """Records each batch, and answers it with `build_outcomes(turns, call)`."""

    def __init__(self):
        self.address, self.batches = f"127.0.0.1:{find_free_port()}", []
        self.build_outcomes = lambda turns, call: [SUCCESS] * len(turns)
        methods = {"Describe": self._describe, "TrackBatch": self._track_batch}
        handlers = {
            name: grpc.unary_unary_rpc_method_handler(
                method, UNARY_METHODS[name].request.FromString, UNARY_METHODS[name].reply.SerializeToString
            )
            for name, method in methods.items()
        }
        self.server = grpc.server(ThreadPoolExecutor(2), [grpc.method_handlers_generic_handler(SERVICE, handlers)])

    def start(self):
        self.server.add_insecure_port(self.address)
        self.server.start()

    def _describe(self, request, call):
        ontology_json = build_restaurant_ontology().model_dump_json()
        return pb.Description(version="1", ontology_json=ontology_json, sees_photos=True)

    def _track_batch(self, request, call):
        self.batches.append(list(request.turns))
        return pb.TrackBatchReply(outcomes=self.build_outcomes(request.turns, call))


@pytest.fixture
def server():
    """Not yet started."""
    yield (scripted := ScriptedServer())
    scripted.server.stop(0)


@pytest.fixture
def tracker(server):
    server.start()
    with slotwise.connect(server.address, timeout=30) as connected:
        yield connected


def build_failure(code):
    return pb.Outcome(failure=pb.Failure(code=code.value[0], message="scripted"))


def test_connect_retries_until_the_server_is_up(server):
    threading.Timer(0.3, server.start).start()
    with slotwise.connect(server.address, timeout=30) as tracker:
        assert list(tracker.ontology.slots) == ["food", "area"]


def test_connect_async_retries_until_the_server_is_up(server):
    async def list_slots():
        asyncio.get_running_loop().call_later(0.3, server.start)
        async with await slotwise.connect_async(server.address, timeout=30) as tracker:
            return list(tracker.ontology.slots)

    assert asyncio.run(list_slots()) == ["food", "area"]


def test_connect_and_commands_fail_if_nothing_listens(server, monkeypatch):
    with pytest.raises(SlotwiseError, match="no Slotwise server responds"):
        slotwise.connect(server.address, timeout=30, connect_timeout=0.5)
    monkeypatch.setattr(opening, "CONNECT_TIMEOUT_SECONDS", 0.5)
    with pytest.raises(SlotwiseError, match="no Slotwise server responds"):
        opening.open_tracker(None, server.address)


def test_commands_reject_an_ontology_for_a_running_server(server):
    with pytest.raises(SlotwiseError, match="give it to `slotwise serve`"):
        opening.open_tracker(None, server.address, Path("ontology.json"))


def test_internal_failure_of_a_turn_is_not_retried(server, tracker):
    server.build_outcomes = lambda turns, call: [build_failure(grpc.StatusCode.INTERNAL)]
    with pytest.raises(SlotwiseError, match="INTERNAL: scripted"):
        tracker.dialogue().turn("thai")
    assert len(server.batches) == 1


@pytest.mark.parametrize("code", [grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN])
def test_ambiguous_failure_of_a_call_is_retried_only_twice(server, tracker, code):
    server.build_outcomes = lambda turns, call: call.abort(code, "scripted")
    with pytest.raises(SlotwiseError, match=f"{code.name}: scripted"):
        tracker.dialogue().turn("thai")
    assert len(server.batches) == 3


@pytest.mark.parametrize("code", [grpc.StatusCode.CANCELLED, grpc.StatusCode.UNAVAILABLE])
def test_call_that_a_stopping_server_rejects_is_retried_until_it_succeeds(server, tracker, code):
    server.build_outcomes = lambda turns, call: [SUCCESS] if len(server.batches) > 3 else call.abort(code, "scripted")
    assert tracker.dialogue().turn("thai")["food"].like == ("thai",)


@pytest.mark.parametrize("code", [grpc.StatusCode.RESOURCE_EXHAUSTED, grpc.StatusCode.UNAVAILABLE])
def test_only_the_rejected_turns_are_resent(server, tracker, code):
    server.build_outcomes = lambda turns, call: [SUCCESS, *[build_failure(code)] * (len(turns) - 1)]
    assert len(tracker.advance([build_turn(text, {}) for text in "abc"], [None] * 3)) == 3
    assert ["".join(turn.user.text for turn in batch) for batch in server.batches] == ["abc", "bc", "c"]


@pytest.mark.parametrize("turn", [build_turn("thai " * 800, {}), build_turn("", {"images": [b"tiny image"] * 4})])
def test_batches_are_bounded_by_cost(server, tracker, turn):
    assert len(tracker.advance([turn] * 96, [None] * 96)) == 96
    assert max(map(len, server.batches)) <= 16


def test_ordinary_turns_fill_a_batch(server, tracker):
    tracker.advance([build_turn("somewhere in the north", {})] * 300, [None] * 300)
    assert [len(batch) for batch in server.batches] == [256, 44]


def test_turn_is_neither_modified_nor_validated(server, tracker):
    image = {"image": "not-needed.jpg", "attributes": {"FOOD": "Thai", "Area": "north"}}
    fields = {"system_acts": [{"act": "request", "slot": "AREA"}], "set_state": {"new": {}}, "images": [image]}
    turn = build_turn("yes", fields)
    original = turn.model_copy(deep=True)
    tracker.advance([turn], [None])
    assert turn == original
    [[request]] = server.batches
    assert request.user.set_state[0].slot == "new" and not request.user.images[0].HasField("content")


def test_turn_over_the_message_limit_is_rejected_locally(tracker, monkeypatch):
    monkeypatch.setattr(transport, "MAX_TURN_BYTES", 100)
    with pytest.raises(SlotwiseError, match="send smaller copies"):
        tracker.dialogue().turn(images=[bytes(200)])


@pytest.mark.integration
@pytest.mark.integration
def test_client_fails_over_from_a_frozen_gateway(server):
    program = "from tests.serving.test_client import *; s = ScriptedServer(); s.start(); print(s.address); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server.start()
    with subprocess.Popen([sys.executable, "-uc", program], cwd=Path(__file__).parents[2], text=True, **pipes) as other:
        try:
            with slotwise.connect(f"ipv4:{server.address},{other.stdout.readline().strip()}", timeout=15) as tracker:

                def count_local_turns():
                    server.batches.clear()
                    for _ in range(4):
                        tracker.dialogue().turn("thai")
                    return len(server.batches)

                wait_until(lambda: count_local_turns() == 2)
                other.send_signal(signal.SIGSTOP)
                assert count_local_turns() == 4
        finally:
            other.kill()


def test_clients_import_neither_torch_nor_ray():
    program = (
        "import sys, slotwise as s; s.connect, s.connect_async; print({'torch', 'ray', 'mlflow'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_generated_messages_match_the_proto(tmp_path):
    from grpc_tools import protoc

    include = f"-Islotwise/client={Path(__file__).parents[2] / 'serve_deploy'}"
    assert protoc.main(["protoc", include, f"-o{tmp_path / 'set'}", "slotwise/client/slotwise.proto"]) == 0
    [compiled] = FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file
    for message in compiled.message_type:
        for field in [*message.field, *(field for nested in message.nested_type for field in nested.field)]:
            field.ClearField("json_name")
    assert compiled == FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)
