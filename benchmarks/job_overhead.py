"""`slotwise train` on one worker against the bare loop, each as a whole process: job_overhead.py DATA KIND

Fails if the job takes longer than the loop by more than 15 s plus 10%.
"""

import json
import subprocess
import sys
import time

BARE_LOOP = """
import sys, torch
from slotwise.data.dataset import Dataset
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker

config = resolve_config(sys.argv[2])
torch.set_num_threads(config.threads or torch.get_num_threads())
train_tracker([Dataset(sys.argv[1])], sys.argv[2], config)
"""


def measure_seconds(*arguments):
    start_time = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return round(time.perf_counter() - start_time, 1)


def main(data, kind):
    bare_seconds = measure_seconds("-c", BARE_LOOP, data, kind)
    job_seconds = measure_seconds("-m", "slotwise", "train", data, "--model", kind)
    print(json.dumps({"bare": bare_seconds, "job": job_seconds}))
    sys.exit(job_seconds > 15 + 1.1 * bare_seconds)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
