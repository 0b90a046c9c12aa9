"""Runs `slotwise demo` at full size, and fails if its conversation has a wrong state: demo.py"""

import subprocess
import sys
import tempfile
import time

EXPECTED_FRAGMENTS = [
    ("dress", "red", "striped"),
    ('"like": ["blue"]',),
    ("yellow",),
    ('"dislike": ["black"]', "asks: price"),
]


def main():
    start_time = time.perf_counter()
    with tempfile.TemporaryDirectory() as directory:
        output = subprocess.check_output([sys.executable, "-m", "slotwise", "demo"], cwd=directory, text=True)
    states = [line for line in output.splitlines() if line.startswith("state:")]
    wrong_states = [
        state
        for state, fragments in zip(states, EXPECTED_FRAGMENTS, strict=True)
        if not all(fragment in state for fragment in fragments)
    ]
    print(*wrong_states, f"{len(wrong_states)} wrong states, {time.perf_counter() - start_time:.0f} s", sep="\n")
    sys.exit(bool(wrong_states))


if __name__ == "__main__":
    main()
