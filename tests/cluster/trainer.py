"""A PyTorch job that saves at the end of the step in which it gets SIGTERM: trainer.py NAME.

It needs its loader's workers until then, and a second SIGTERM ends it at once.
"""

import signal
import sys
import time
from pathlib import Path

import torch
from torch.utils.data import DataLoader, TensorDataset

stopping = False


def stop(number, frame):
    global stopping
    stopping = True
    signal.signal(number, signal.SIG_DFL)


def outlast_the_trainer(worker):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


model = torch.nn.Linear(4, 1)
data = TensorDataset(torch.randn(100000, 4), torch.randn(100000, 1))
loader = DataLoader(data, batch_size=8, num_workers=2, worker_init_fn=outlast_the_trainer)
for step, (inputs, targets) in enumerate(loader):
    loss = torch.nn.functional.mse_loss(model(inputs), targets)
    loss.backward()
    print(f"step {step} loss={loss.item():.4f}")
    if step == 2:
        signal.signal(signal.SIGTERM, stop)
        Path(sys.argv[1] + ".ready").touch()
    if stopping:
        time.sleep(2)  # as a large checkpoint takes
        torch.save(model.state_dict(), sys.argv[1] + ".pt")
        break
    time.sleep(0.2)
