"""One epoch of a tiny EDST on a corpus the size of MMD, and on a tenth of it: large_corpus.py DATASET WORK

15,000 dialogues of 18 turns are simulated, and the large corpus holds each ten times under new ids.
Fails if the time grows faster than the data, or if any process exceeds 3 GB.
"""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from slotwise.data import splits
from slotwise.simulate import dataset, dialogues

DISTINCT_DIALOGUE_COUNT = 15_000
TINY_SETTINGS = ["epochs=1", "batch_size=256", "filters=16", "hidden=16", "projection=16", "context=0", "windows=[3]"]


def write_corpora(source, work_directory):
    if not (work_directory / "1").exists():
        dialogues.TURN_COUNT_RANGE, splits.HELD_OUT_FRACTION = (18, 18), 0.02
        dataset.simulate(source, work_directory / "1", DISTINCT_DIALOGUE_COUNT)
    if not (work_directory / "10").exists():
        shutil.copytree(work_directory / "1", work_directory / "10")
        for file in (work_directory / "1").glob("*.jsonl"):
            text = file.read_text(encoding="utf-8")
            with (work_directory / "10" / file.name).open("a", encoding="utf-8") as output:
                output.writelines(text.replace('{"id":"sim-', f'{{"id":"{copy}-') for copy in range(9))


def measure_training(directory):
    options = [f"--set={setting}" for setting in TINY_SETTINGS]
    command = [sys.executable, "-m", "slotwise", "train", directory, "--model=edst", *options]
    start_time, peaks = time.perf_counter(), Counter()
    with subprocess.Popen(command) as job:
        while job.poll() is None:
            with suppress(psutil.Error):
                driver = psutil.Process(job.pid)
                for process in (driver, *driver.children(recursive=True)):
                    name = "driver" if process is driver else process.name()
                    peaks[name] = max(peaks[name], process.memory_info().rss // 10**6)
            time.sleep(1)
    if job.returncode:
        sys.exit(job.returncode)
    return {"seconds": round(time.perf_counter() - start_time), "peak_mb": dict(peaks.most_common(4))}


def main(source, work_directory):
    write_corpora(Path(source), Path(work_directory))
    tenth, whole = (measure_training(Path(work_directory) / name) for name in ("1", "10"))
    print(json.dumps({"tenth": tenth, "whole": whole}))
    sys.exit(whole["seconds"] > 11 * tenth["seconds"] or max(whole["peak_mb"].values()) > 3000)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
