"""Helpers of the serving benchmarks: a server in a subprocess, and closed-loop clients."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import psutil

import slotwise


@dataclass(frozen=True)
class LoadResult:
    turns_per_second: int
    median_ms: float
    p99_ms: float


@contextmanager
def start_server(*arguments, program=("-m", "slotwise", "serve")):
    """Yields the server's address and its process."""
    with subprocess.Popen([sys.executable, *program, *arguments], stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child.stdout.readline().strip() or sys.exit("the server did not start"), psutil.Process(child.pid)
        finally:
            child.terminate()


def measure_median_seconds(function, arguments):
    """Returns the median duration of `function(argument)` over `arguments`."""
    durations = []
    for argument in arguments:
        start_time = time.perf_counter()
        function(argument)
        durations.append(time.perf_counter() - start_time)
    return statistics.median(durations)


def measure_load(address, dialogues, client_count, duration_seconds):
    latencies = []

    async def run_client(tracker, client_dialogues, end_time):
        for dialogue in cycle(client_dialogues):
            context = None
            for turn in dialogue.turns:
                if (start_time := time.perf_counter()) > end_time:
                    return
                [(_, context)] = await tracker.advance([turn], [context])
                latencies.append(time.perf_counter() - start_time)

    async def run_clients():
        async with await slotwise.connect_async(address) as tracker:
            start_time = time.perf_counter()
            shards = [dialogues[index::client_count] for index in range(client_count)]
            await asyncio.gather(*(run_client(tracker, shard, start_time + duration_seconds) for shard in shards))
            return time.perf_counter() - start_time

    elapsed_seconds = asyncio.run(run_clients())
    median_ms, p99_ms = (1e3 * np.percentile(latencies, [50, 99])).tolist()
    return LoadResult(round(len(latencies) / elapsed_seconds), round(median_ms, 1), round(p99_ms, 1))


def measure_replica_megabytes(server_process):
    """Returns the resident (rss) and unshared (uss) memory of each deployment's replicas."""
    megabytes = defaultdict(list)
    for child in server_process.children(recursive=True):
        if (title := " ".join(child.cmdline())).startswith("ray::ServeReplica"):
            memory, deployment = child.memory_full_info(), title.split(":")[-1].split(".")[0].strip()
            megabytes[deployment].append({"rss": memory.rss // 10**6, "uss": memory.uss // 10**6})
    return megabytes
