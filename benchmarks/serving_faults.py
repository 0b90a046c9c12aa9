"""Kills replicas and changes the version under load: serving_faults.py NAME FILE

Serves models:/NAME@champion, which must be version 1 of at least two. Fails if a turn is lost, or if a state differs
from the one that the replying version computes in this process from the same context.
"""

import json
import os
import signal
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import slotwise
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Turn
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version, restore_previous_champion
from slotwise.runtime.ray_compat import get_serve_details
from slotwise.serving.application import run_server
from slotwise.serving.settings import ServeSettings

TIMEOUT_SECONDS = 180
TURNS_AFTER_FAULT = 30


@dataclass(frozen=True)
class TurnRecord:
    turn: Turn
    context: bytes | None  # before the turn
    state: State
    latency_seconds: float


def list_replica_pids(address):
    """Returns the process ids of each deployment's running replicas, for the server at `address`."""
    pids, prefix = defaultdict(list), f"slotwise-{address.rpartition(':')[2]}-"
    for application_name, application in get_serve_details()["applications"].items():
        if not application_name.startswith(prefix):
            continue
        for name, deployment in application["deployments"].items():
            pids[name] += [replica["pid"] for replica in deployment["replicas"] if replica["state"] == "RUNNING"]
    return dict(pids)


@contextmanager
def generate_load(address, dialogues, client_count, delay_seconds=0.0):
    """Yields a list to which the clients append a TurnRecord for every turn. A failed turn raises on exit."""
    records, stop_event = [], threading.Event()

    def run_client(client_dialogues):
        for dialogue in cycle(client_dialogues):
            context = None
            for turn in dialogue.turns:
                if stop_event.wait(delay_seconds):
                    return
                start_time = time.perf_counter()
                [(state, next_context)] = tracker.advance([turn], [context])
                records.append(TurnRecord(turn, context, state, time.perf_counter() - start_time))
                context = next_context

    with slotwise.connect(address) as tracker, ThreadPoolExecutor(client_count) as pool:
        futures = [pool.submit(run_client, dialogues[index::client_count]) for index in range(client_count)]
        try:
            yield records
        finally:
            stop_event.set()
    for future in futures:
        future.result()


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"the condition was not met in {TIMEOUT_SECONDS} s")
        time.sleep(0.2)


def kill_deployment(address, prefix, records):
    """Kills each replica of the first deployment whose name starts with `prefix`, and waits for recovery."""
    for pid in next((pids for name, pids in list_replica_pids(address).items() if name.startswith(prefix)), []):
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda pid=pid: all(pids and pid not in pids for pids in list_replica_pids(address).values()))
    target_count = len(records) + TURNS_AFTER_FAULT
    wait_until(lambda: len(records) >= target_count)


def wait_for_version(version, records):
    wait_until(lambda: {record.state.version for record in records[-TURNS_AFTER_FAULT:]} == {version})


def count_differing_states(records):
    differing_count = 0
    for version in {record.state.version for record in records}:
        served = [record for record in records if record.state.version == version]
        contexts = [record.context for record in served]
        expected = slotwise.load(version).advance([record.turn for record in served], contexts)
        differing_count += sum(state != record.state for (state, _), record in zip(expected, served, strict=True))
    return differing_count


def main(name, dialogues_path):
    model = f"models:/{name}@champion"
    dialogues = read_dialogues(Path(dialogues_path), load_bundle(model).ontology, labels=False)
    with (
        run_server(model, ServeSettings(port=0)) as address,
        generate_load(address, dialogues, client_count=16, delay_seconds=0.05) as records,
    ):
        for prefix in ("slot", "encoder", "vision", "gateway"):
            kill_deployment(address, prefix, records)
        promote_version(name, 2, force=True)
        wait_for_version(f"models:/{name}/2", records)
        restore_previous_champion(name)
        wait_for_version(f"models:/{name}/1", records)
    results = {
        "turns": Counter(record.state.version for record in records),
        "max_latency_seconds": round(max(record.latency_seconds for record in records), 1),
        "differing_states": count_differing_states(records),
    }
    print(json.dumps(results))
    sys.exit(results["differing_states"] > 0)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
