"""Times `slotwise track` from its start to its exit, on one turn: startup.py MODEL [ONTOLOGY]

It reports the first run, which may fill caches, and the median of the later ones. Fails if that is over 1.5 s.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAX_SECONDS = 1.5
RUN_COUNT = 4


def time_command(command):
    start_time = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start_time


def main(model, ontology=None):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "dialogue.jsonl"
        path.write_text(json.dumps({"id": "1", "turns": [{"user": {"text": "somewhere cheap in the north"}}]}))
        command = [
            sys.executable,
            "-m",
            "slotwise",
            "track",
            model,
            path,
            *(["--ontology", ontology] if ontology else []),
        ]
        first, *later = (time_command(command) for _ in range(RUN_COUNT))
    cpu_seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) / RUN_COUNT
    results = {"first_seconds": first, "seconds": statistics.median(later), "mean_cpu_seconds": cpu_seconds}
    print(json.dumps({name: round(value, 2) for name, value in results.items()}))
    sys.exit(results["seconds"] > MAX_SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
