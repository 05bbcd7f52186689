"""Run lessons side by side, each in its own kernel, and leave no kernel behind."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm
from traitlets.config import Config

from .lessons import LESSONS, CourseError

KERNELS = min(os.cpu_count() or 1, 4)  # at once; each takes a few hundred MB
SETTINGS: dict[str, Any] = {
    "kernel_name": "python3",
    "record_timing": False,
    "coalesce_streams": True,  # or else timing would decide how printed text is cut up
    "shutdown_kernel": "immediate",
    "config": Config(KernelManager=Config(transport_encryption="auto")),
}


def run(notebooks: dict[Path, NotebookNode], done: Callable[[Path, NotebookNode], None]) -> None:
    """Run each notebook in place and pass it to `done`. One failure does not stop the others."""
    clients = {path: NotebookClient(each, **SETTINGS) for path, each in notebooks.items()}
    pool, failures = ThreadPoolExecutor(KERNELS), []
    jobs = {pool.submit(run_one, path, client): path for path, client in clients.items()}
    try:
        for job in tqdm(as_completed(jobs), total=len(jobs), unit="lesson", leave=False):
            try:
                job.result()
                done(jobs[job], notebooks[jobs[job]])
            except CourseError as error:
                failures.append(str(error))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while running := [job for job in jobs if not job.done()]:  # only after an interruption
            for job in running:
                with suppress(AttributeError):  # its kernel has not started yet, or has just gone
                    clients[jobs[job]].km.provisioner.process.kill()  # type: ignore[union-attr]
            wait(running, timeout=0.1)
    if failures:
        raise CourseError("\n\n".join(sorted(failures)))


def run_one(path: Path, client: NotebookClient) -> None:
    started: list[NotebookNode] = []
    client.on_cell_execute = lambda cell, cell_index: started.append(cell)
    # An edited copy runs beside its data files. Ours run where what they save is thrown away.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            client.execute(cwd=scratch if path in LESSONS else str(path.parent))
        except (CellExecutionError, DeadKernelError) as error:
            failed = isinstance(error, CellExecutionError)
            reason = f"{error.ename}: {error.evalue}" if failed else "The kernel died."  # type: ignore[union-attr]
            number = sum(cell.get("id") != "set-up" for cell in started)
            source = started[-1].source if started else ""
            raise CourseError(
                f"{path.name}, code cell {number}, failed:\n{source}\n{reason}"
            ) from None
