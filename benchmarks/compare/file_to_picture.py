#!/usr/bin/python3
"""Time `sheaf render` beside `f3d --output`, as whole processes, with FXAA. See docs/performance.md."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run_once(command: list[str], cache: str) -> dict[str, float]:
    """Seconds on the clock and on processors, and peak megabytes, with Mesa's compiled shaders kept in `cache`."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | {"MESA_SHADER_CACHE_DIR": cache}, stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return {"s": time.perf_counter() - start, "cpu_s": used.ru_utime + used.ru_stime, "mb": used.ru_maxrss * 1024 / 1e6}


def measure(sheaf: str, model: Path, size: str, rounds: int, folder: str) -> dict[str, float]:
    resolution = size.replace("x", ",")
    commands = {
        "sheaf": [sheaf, "render", str(model), f"--size={size}", "--aa=fxaa", "-o", f"{folder}/sheaf.png"],
        "f3d": ["f3d", str(model), "--dry-run", f"--resolution={resolution}", "--fxaa", f"--output={folder}/f3d.png"],
    }
    runs: dict[str, list[dict[str, float]]] = {}
    for _ in range(rounds):
        for name, command in commands.items():
            with tempfile.TemporaryDirectory() as cache:
                for state in "cold", "cached":
                    runs.setdefault(f"{name}_{state}", []).append(run_once(command, cache))
    row: dict[str, float] = {}
    for unit in "s", "cpu_s":
        row |= {f"{key}_{unit}": statistics.median(run[unit] for run in values) for key, values in runs.items()}
    for state in "cold", "cached":
        row[f"{state}_speedup"] = row[f"f3d_{state}_s"] / row[f"sheaf_{state}_s"]
        row[f"{state}_cpu_speedup"] = row[f"f3d_{state}_cpu_s"] / row[f"sheaf_{state}_cpu_s"]
    row |= {f"{name}_mb": max(run["mb"] for run in runs[f"{name}_cached"]) for name in commands}
    return {key: round(value, 3) for key, value in row.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheaf", help="the sheaf command")
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if "DISPLAY" not in os.environ:
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", *sys.argv])
    for model in args.models:
        with tempfile.TemporaryDirectory() as folder:
            row = measure(args.sheaf, model, args.size, args.rounds, folder)
            print(json.dumps({"model": model.name} | row), flush=True)


if __name__ == "__main__":
    main()
