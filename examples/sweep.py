"""Train the network of train.py with several settings, and write a log for each.

    python3 examples/sweep.py sweep && tftail --compare sweep
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

from train import Network, spirals

EPOCHS = 30
TRIALS = [(0.001, 24), (0.003, 24), (0.02, 24), (0.002, 8), (0.007, 24), (30.0, 48)]  # lr, width


def train(args: argparse.Namespace) -> None:
    print(args, flush=True)
    rng = random.Random(7)
    points, held_out = spirals(400, rng), spirals(400, rng)
    network = Network(rng, args.width, args.lr)
    for epoch in range(1, EPOCHS + 1):
        rng.shuffle(points)
        for point, label in points:
            network.learn(point, label)
        loss, _ = network.score(points)
        val_loss, _ = network.score(held_out)
        print(f"Epoch {epoch}/{EPOCHS} {loss=:.4f} {val_loss=:.4f}", flush=True)
    print("Training finished")


def sweep(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for number, (lr, width) in enumerate(TRIALS, 1):
        with open(folder / f"trial-{number}.log", "w") as log:
            subprocess.run([sys.executable, __file__, f"--lr={lr}", f"--width={width}"],
                           stdout=log, stderr=log, check=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="for the logs; with none, train once")
    parser.add_argument("--lr", type=float, default=0.03)
    parser.add_argument("--width", type=int, default=24)
    args = parser.parse_args()
    if args.folder:
        sweep(args.folder)
    else:
        train(args)


if __name__ == "__main__":
    main()
