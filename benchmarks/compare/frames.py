#!/usr/bin/python3
"""Time a frame benchmark beside the peer engines, on the same scenes, in one run. See docs/performance.md."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
PEERS = ("ogre_next", "osg", "filament", "plain_gl", "instanced_gl")
SCENES = {
    "small": ("field", 10_000),
    "field": ("field", 100_000),
    "unique": ("unique", 20_000),
    "forest": ("forest", 10_000),
    "city": ("city", 20_000),
}
MODES = {"submit": {"GALLIUM_NOOP": "1"}, "frame": {}, "exact": {"BENCH_FULL_DETAIL": "1"}}


def run_once(name: str, program: Path, scene: Path, args: argparse.Namespace, mode: str) -> dict[str, Any]:
    """The program's JSON line, empty where it fails on this scene. Its picture goes beside the scene."""
    image = scene.with_name(f"{name}.ppm")
    command: list[Path | str]
    command = [program, scene, str(args.frames), str(args.move_every), *([image] if mode != "submit" else [])]
    environment = os.environ | MODES[mode] | ({"BENCH_INSTANCED": "1"} if name == "instanced_gl" else {})
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    lines = [line for line in done.stdout.splitlines() if line.startswith("{")]
    return json.loads(lines[-1]) if done.returncode == 0 and lines else {}


def psnr(first: Path, second: Path) -> float:
    a, b = (np.asarray(Image.open(path).convert("RGB").reduce(2), float) for path in (first, second))
    return 10 * np.log10(255**2 / max(np.mean((a - b) ** 2), 1e-9))


def measure(
    programs: dict[str, Path], scene: Path, args: argparse.Namespace, mode: str, folder: Path
) -> dict[str, Any]:
    runs: dict[str, list[dict[str, Any]]] = {name: [] for name in programs}
    for _ in range(args.rounds):
        for name, program in programs.items():
            runs[name].append(run_once(name, program, scene, args, mode))
    row: dict[str, Any] = {
        name: statistics.median(r["frame_ms"] for r in results) if all(results) else None
        for name, results in runs.items()
    }
    if row.get("ours"):
        row["speedup"] = round(min(row[peer] for peer in PEERS if row.get(peer)) / row["ours"], 2)
        if mode != "submit":
            row["psnr"] = round(psnr(folder / "ours.ppm", folder / "plain_gl.ppm"), 1)
        else:
            drawn = run_once("ours", programs["ours"], scene, args, "frame")["instances"]
            row["instances"] = runs["ours"][-1]["instances"]
            if row["instances"] < max(1, 0.9 * drawn):
                row |= {"speedup": 0, "error": f"the real driver is given {drawn} instances"}
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="the folder that build_peers filled")
    parser.add_argument("ours", nargs="?", help="the program to compare with them")
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--frames", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--move-every", type=int, default=10, help="1 moves every part, 0 none")
    args = parser.parse_args()
    if "DISPLAY" not in os.environ:
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", *sys.argv])

    programs = {peer: args.peers / peer for peer in PEERS} | {"instanced_gl": args.peers / "plain_gl"}
    programs |= {"ours": args.ours} if args.ours else {}
    for name in args.scenes:
        kind, count = SCENES[name]
        with tempfile.TemporaryDirectory() as folder:
            scene = Path(folder) / "scene.glb"
            subprocess.run(
                [HERE / "make_scene.py", kind, scene, f"--objects={count}", f"--seed={args.seed}"], check=True
            )
            for mode in args.modes:
                print(
                    json.dumps({"scene": name, "mode": mode} | measure(programs, scene, args, mode, Path(folder))),
                    flush=True,
                )


if __name__ == "__main__":
    main()
