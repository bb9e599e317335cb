"""Train a small network to tell two spirals apart, then fail on a badly prepared test set.

It needs only the standard library. `./bootstrap demo` runs it under tftail.
"""

import json
import math
import random
import sys
import time
import warnings

EPOCHS = 12

Sample = tuple[list[float], int]


def spirals(count: int, rng: random.Random) -> list[Sample]:
    samples = []
    for index in range(count):
        label, radius = index % 2, rng.uniform(0.15, 1.0)
        angle = 5 * radius + math.pi * label + rng.gauss(0, 0.3)
        samples.append(([3 * radius * math.cos(angle), 3 * radius * math.sin(angle)], label))
    return samples


class Network:
    def __init__(self, rng: random.Random, width: int = 24, lr: float = 0.04) -> None:
        self.lr = lr
        self.hidden = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(width)]
        self.output = [rng.gauss(0, 0.1) for _ in range(width)]

    def forward(self, point: list[float]) -> tuple[list[float], float]:
        x, y = point
        units = [math.tanh(a * x + b * y + c) for a, b, c in self.hidden]
        return units, 1 / (1 + math.exp(-sum(w * u for w, u in zip(self.output, units))))

    def learn(self, point: list[float], label: int) -> None:
        units, chance = self.forward(point)
        step = self.lr * (label - chance)
        for index, unit in enumerate(units):
            back = step * self.output[index] * (1 - unit * unit)
            self.output[index] += step * unit
            for which, value in enumerate([*point, 1.0]):
                self.hidden[index][which] += back * value

    def score(self, samples: list[Sample]) -> tuple[float, float]:
        right = [abs(1 - label - self.forward(point)[1]) for point, label in samples]
        loss = -sum(math.log(max(chance, 1e-9)) for chance in right) / len(right)
        return loss, sum(chance > 0.5 for chance in right) / len(right)


def show_bar(epoch: int, done: int, total: int, started: float, loss: float) -> None:
    elapsed = time.monotonic() - started
    sys.stderr.write(
        f"\rEpoch {epoch}/{EPOCHS}: {100 * done // total:3d}%|{'#' * (20 * done // total):<20}| "
        f"{done}/{total} [00:{int(elapsed):02d}, {done / elapsed:.1f}it/s, loss={loss:.4f}]"
    )
    sys.stderr.flush()


def main() -> None:
    for option in ("momentum", "nesterov", "decay"):
        warnings.warn(f"the default of `{option}` will change", FutureWarning, stacklevel=1)
    rng = random.Random(7)
    train, held_out, network = spirals(400, rng), spirals(200, rng), Network(rng)
    print(f"Training {4 * len(network.hidden)} weights on {len(train)} points", flush=True)
    for epoch in range(1, EPOCHS + 1):
        rng.shuffle(train)
        started = time.monotonic()
        for batch in range(20):
            for point, label in train[20 * batch:20 * batch + 20]:
                network.learn(point, label)
            time.sleep(0.02)  # slowly enough to watch
            show_bar(epoch, batch + 1, 20, started, network.score(train[:100])[0])
        print("\nval_loss={:.4f} val_accuracy={:.3f}".format(*network.score(held_out)), flush=True)

    print("Scoring the test set", flush=True)
    test = json.loads("[[[0.4, 1.1], 0], [[-0.7, 0.2], 1], [[2.1, -0.3")
    print("test_loss={:.4f} test_accuracy={:.3f}".format(*network.score(test)))


if __name__ == "__main__":
    main()
