"""Measure a class that runs lesson 4 at once, through a real hub on loopback.

    uv run --group benchmark python tools/measure_hub.py [--learners 30]

Run it as root. It installs a hub in a temporary folder and makes a system account for each learner,
and it removes them all afterward.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import mean, median

import hub_driver
import psutil
from hub_client import Client

from knn_teach.cli import lessons

LESSON = next(path for path in lessons.LESSONS if path.name.startswith("04_"))
CELLS = [cell.source for cell in lessons.read(LESSON).cells if cell.cell_type == "code"]
MB = 10**6


def log_in(client: Client) -> None:
    client.log_in()
    client.start_server()


def run_lesson(client: Client) -> None:
    client.api("GET", f"{client.server}/api/contents/{LESSON.name}")
    with client.kernel() as kernel:
        for cell in CELLS:
            kernel.run(cell)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    """With those of their children that have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def megabytes(processes: list[psutil.Process]) -> float:
    """PSS, which divides a shared page among the processes that share it."""
    return sum(process.memory_full_info().pss for process in processes) / MB


def machine_cpu_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system


def row(name: str, values: list[float]) -> None:
    print(f"| {name} | {min(values):.1f} | {median(values):.1f} | {max(values):.1f} |", flush=True)


def at_once(name: str, task: Callable[[Client], None], clients: list[Client]) -> None:
    def timed(client: Client) -> float:
        task(client)
        return time.monotonic() - start

    before = [cpu_seconds(client.account.processes()) for client in clients]
    pool, start = ThreadPoolExecutor(len(clients)), time.monotonic()
    try:
        row(f"{name}: seconds of waiting", list(pool.map(timed, clients)))
    finally:
        pool.shutdown(wait=False)  # after a failure, stopping the hub ends the other learners
    after = [cpu_seconds(client.account.processes()) for client in clients]
    row(f"{name}: CPU seconds", [end - begin for begin, end in zip(before, after)])


def measure(hub: hub_driver.Hub, learners: int) -> None:
    clients = [Client(hub.url, hub.add_account(f"{n:03}")) for n in range(learners)]
    hub.start()
    print(f"{learners} learners, {os.cpu_count()} cores, load {os.getloadavg()[0]:.2f} before.\n")
    print("| For each learner | Least | Median | Most |\n|---|---|---|---|")
    others = cpu_seconds(hub.processes()) - machine_cpu_seconds()
    at_once("First login", log_in, clients)
    at_once("Lesson 4", run_lesson, clients)
    others += machine_cpu_seconds() - cpu_seconds(hub.processes())

    groups = [client.account.processes() for client in clients]
    kernels = [
        [each for each in group if "ipykernel_launcher" in each.cmdline()] for group in groups
    ]
    totals, in_kernels = [megabytes(each) for each in groups], [megabytes(each) for each in kernels]
    row("Server: MB", [total - kernel for total, kernel in zip(totals, in_kernels)])
    row("Kernel: MB", in_kernels)
    row("Both: MB", totals)
    row("Home folder: MB on disk", [disk_use(client.account.home) for client in clients])
    shared = [each for each in hub.processes() if each.uids().real == 0]
    memory = megabytes(shared)
    print(f"\nThe hub and its proxy: {memory:.0f} MB, {cpu_seconds(shared):.0f} CPU seconds.")
    print(f"All else on the machine, this script included: {others:.0f} CPU seconds.")
    print(f"Derived for 120 such learners: {(120 * mean(totals) + memory) / 1000:.0f} GB.")


def disk_use(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*")) / MB


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a class that runs lesson 4 at once.")
    parser.add_argument("--learners", type=int, default=30, help="default: 30")
    learners = parser.parse_args().learners
    if not 1 <= learners <= 100:  # JupyterHub starts no more than 100 servers at once
        parser.error("--learners must be from 1 to 100.")
    if os.geteuid() != 0:
        sys.exit("Only root can create accounts and run the hub.")
    with hub_driver.temporary_hub() as hub:
        hub.install()
        measure(hub, learners)


if __name__ == "__main__":
    main()
