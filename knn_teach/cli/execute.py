"""Run lessons side by side, each in its own kernel, and leave no kernel behind."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from tqdm import tqdm
from traitlets import default
from traitlets.config import Config

from ..tables.saving import DISCARD
from ..translation import _
from .lessons import CourseError, is_course


class OwnKernel(AsyncKernelManager):
    """A kernel of this very Python, whatever other "python3" the user has registered."""

    @default("kernel_spec_manager")
    def _with_no_registered_kernels(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])


KERNELS = min(os.cpu_count() or 1, 4)  # at once; each takes a few hundred MB
SETTINGS: dict[str, Any] = {
    "kernel_name": "python3",
    "kernel_manager_class": OwnKernel,
    "log": logging.Logger("nbclient", logging.CRITICAL),  # we report failures ourselves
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
    # The kernels share the cores, and scikit-learn is ten times slower if each wants them all.
    environment = {"OMP_NUM_THREADS": "1", **os.environ, DISCARD: "1"}
    # An edited copy runs beside its data files, and ours in a scratch folder.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = scratch if is_course(path.parent) else str(path.parent)
        try:
            # zmq needs a selector loop, which on Windows is not the default.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(client.async_execute(cwd=folder, env=environment))
        except (CellExecutionError, RuntimeError) as error:  # the second is a dead kernel
            number = sum(each.get("id") != "set-up" for each in started)
            cell = _("{lesson}, code cell {number}", lesson=path.name, number=number)
            if not isinstance(error, CellExecutionError):
                problem = _("{cell}: the kernel died. It may have run out of memory.", cell=cell)
                raise CourseError(problem) from None
            lines = _("{cell}, failed:", cell=cell), started[-1].source
            raise CourseError("\n".join([*lines, f"{error.ename}: {error.evalue}"])) from None
