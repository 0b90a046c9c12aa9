"""What a server costs to start and to keep idle: serving_idle.py MODEL [OPTION OF `slotwise serve`...]

Counts every process of the server, Ray's own included. Memory is PSS, in which shared pages count once in the total.
Fails if a slot's replica is over 150 MB. Needs Linux.
"""

import json
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
from serving_load import start_server

import slotwise

SETTLE_SECONDS, IDLE_SECONDS = 15, 30
MAX_SLOT_MEGABYTES = 150


def get_role(process):
    """A deployment's name, an actor's class, or a program's name."""
    arguments = process.cmdline()
    if arguments[0].startswith("ray::"):
        return arguments[0].split(":")[-1].split(".")[0].strip()
    return next((Path(argument).stem for argument in arguments[1:3] if argument.endswith(".py")), process.name())


def measure_processes(server_process, measure):
    """Returns the sum of `measure(process)` for each role."""
    totals = Counter()
    for process in (server_process, *server_process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess, IndexError):
            totals[get_role(process)] += measure(process)
    return totals


def measure_cpu_seconds(process):
    """Includes the children that have exited."""
    return sum(process.cpu_times()[:4])


def main(*arguments):
    start_time = time.monotonic()
    with start_server(*arguments, "--port=0") as (address, process):
        ready_seconds, start_cpu = time.monotonic() - start_time, measure_processes(process, measure_cpu_seconds)
        with slotwise.connect(address) as tracker:
            tracker.dialogue().turn("hello")
        time.sleep(SETTLE_SECONDS)
        cpu_before, start_time = measure_processes(process, measure_cpu_seconds), time.monotonic()
        time.sleep(IDLE_SECONDS)
        idle_cpu = measure_processes(process, measure_cpu_seconds) - cpu_before
        idle_seconds = time.monotonic() - start_time
        megabytes = measure_processes(process, lambda one: one.memory_full_info().pss / 10**6)
    for totals in (start_cpu, idle_cpu, megabytes):
        totals["total"] = totals.total()
    for role in megabytes:
        row = {
            "megabytes": round(megabytes[role]),
            "idle_cpu_percent": round(100 * idle_cpu[role] / idle_seconds, 1),
            "start_cpu_seconds": round(start_cpu[role], 1),
        }
        print(json.dumps({"process": role} | row))
    print(json.dumps({"ready_seconds": round(ready_seconds, 1)}))
    sys.exit(any(size > MAX_SLOT_MEGABYTES for role, size in megabytes.items() if role.startswith("slot-")))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) >= 2 else sys.exit(__doc__)
