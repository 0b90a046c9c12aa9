"""Sends seeded malformed requests to a server of your own: malformed.py HOST:PORT

Fails on any status but OK and INVALID_ARGUMENT, on a call that hangs, or if the server then rejects a valid turn.
"""

import io
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import grpc
from PIL import Image

import slotwise
from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import SERVICE, STATUS_CODES
from slotwise.dialogue.conversation import build_turn

CALL_TIMEOUT_SECONDS = 60
EDGE_TEXTS = ["", " ", "\0", "\n" * 50, "[SEP]", "%s{0}", "𝕏" * 300, "a" * 4001, "é" * 1001, "\u202e﷽", "ß" * 4000]
EDGE_JSON = [
    None,
    True,
    -1,
    1e308,
    2**70,
    "x",
    [],
    {},
    [[]],
    [0.5],
    [[[], [], False]],
    ["user_image", 0, 0, {}, "AA=="],
]
EDGE_PROBABILITIES = [float("nan"), float("inf"), -1, 0, 1e308, 1e-320]
EDGE_VALUES = ["tomorrow", "yesterday", "1e999", "9" * 200, "..", "5..1", "25:61", "2027-02-30"]
EDGE_TIMES = ["0001-01-01T00:00", "9999-12-31T23:59", "2027-03-05T18:30+23:59", "2027-02-30", "1e99"]
TARGETS = [
    "text",
    "context bytes",
    "context JSON",
    "nbest",
    "acts",
    "image",
    "attributes",
    "set_state",
    "now",
    "services",
    "message",
    "all",
]


def corrupt_bytes(content, rng):
    corrupted = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        index = rng.randrange(len(corrupted) + 1)
        corrupted[index : index + rng.choice([0, 1, 1, 50])] = rng.randbytes(rng.randint(0, 3))
    return bytes(corrupted)


def replace_json_node(node, rng):
    if not (isinstance(node, list | dict) and node) or rng.random() < 0.15:
        return rng.choice(EDGE_JSON)
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    node[key] = replace_json_node(node[key], rng)
    return node


def build_malformed_call(rng, ontology, context, image):
    """Returns a method's name and the bytes of its request. `context` and `image` are valid inputs to corrupt."""
    slot = rng.choice(list(ontology.slots))
    value, edge_text = rng.choice(ontology.slots[slot].values or EDGE_VALUES), rng.choice(EDGE_TEXTS)
    request = pb.TrackRequest(user=pb.User(text=f"not {value}"), context=context)
    repeat_count = rng.choice([1, 2, 17, 21, 1001])

    def vary_text(valid_text):
        return rng.choice([valid_text, edge_text])

    match target := rng.choice(TARGETS):
        case "text":
            request.user.text = request.system.text = edge_text
        case "context bytes":
            request.context = corrupt_bytes(context, rng)
        case "context JSON":
            request.context = json.dumps(replace_json_node(json.loads(context.partition(b"\n")[0]), rng)).encode()
        case "nbest":
            hypothesis = pb.Hypothesis(text=vary_text(value), p=rng.choice(EDGE_PROBABILITIES))
            request.user.nbest.extend([hypothesis] * repeat_count)
        case "acts":
            act = pb.Act(
                act=vary_text(rng.choice(["confirm", "offer", "offer_intent"])),
                slot=vary_text(slot),
                value=rng.choice([None, value, edge_text]),
                spoken=vary_text(None),
            )
            request.system.acts.extend([act] * repeat_count)
        case "image":
            content = rng.choice([b"", image[: rng.randrange(len(image) // 2)], rng.randbytes(99), b"image.png"])
            request.user.images.extend([pb.Photo(content=content)] * repeat_count)
        case "attributes":
            request.system.images.extend([pb.Photo(attributes={vary_text(slot): vary_text(value)})] * repeat_count)
        case "set_state":
            like, dislike = [vary_text(value)] * repeat_count, [vary_text(value)]
            request.user.set_state.add(slot=vary_text(slot), like=like, dislike=dislike, dont_care=repeat_count == 2)
        case "now":
            request.now = vary_text(rng.choice(EDGE_TIMES))
        case "services":
            request.services.extend([vary_text(next(iter(ontology.services), ""))] * repeat_count)
    method = rng.choice(["Track", "Track", "TrackBatch", "Converse"])
    message = pb.TrackBatchRequest(turns=[request] * rng.choice([0, 1, 2])) if method == "TrackBatch" else request
    if target == "message":
        return method, corrupt_bytes(message.SerializeToString(), rng)
    return method, rng.randbytes(rng.randrange(60)) if target == "all" else message.SerializeToString()


def send_raw_call(channel, method, raw_request):
    """Returns the name of the call's status, or of the highest status among its outcomes."""
    path = f"/{SERVICE}/{method}"
    try:
        if method == "Converse":
            stream = channel.stream_stream(path, response_deserializer=pb.Outcome.FromString)
            outcomes = list(stream(iter([raw_request]), CALL_TIMEOUT_SECONDS))
        else:
            raw_reply = channel.unary_unary(path)(raw_request, CALL_TIMEOUT_SECONDS)
            outcomes = pb.TrackBatchReply.FromString(raw_reply).outcomes if method == "TrackBatch" else []
    except grpc.RpcError as error:
        return error.code().name
    return STATUS_CODES[max([outcome.failure.code for outcome in outcomes], default=0)].name


def count_statuses(address, call_count):
    Image.frombytes("L", (64, 64), Random(0).randbytes(64 * 64)).save(image := io.BytesIO(), "PNG")
    with slotwise.connect(address) as tracker, grpc.insecure_channel(address) as channel:
        listed = {name: slot.values[0] for name, slot in tracker.ontology.slots.items() if slot.values}
        first_turn = build_turn(next(iter(listed.values()), "hello"), {"system_images": [{"attributes": listed}]})
        [(_, context)] = tracker.advance([first_turn], [None])

        def send_seeded_call(seed):
            method, raw_request = build_malformed_call(Random(seed), tracker.ontology, context, image.getvalue())
            return send_raw_call(channel, method, raw_request)

        with ThreadPoolExecutor(32) as pool:
            statuses = Counter(pool.map(send_seeded_call, range(call_count)))
        tracker.advance([first_turn], [None])
    return statuses


if __name__ == "__main__":
    statuses = count_statuses(sys.argv[1], 10_000) if len(sys.argv) == 2 else sys.exit(__doc__)
    print(json.dumps(statuses))
    sys.exit(not statuses.keys() <= {"OK", "INVALID_ARGUMENT"})
