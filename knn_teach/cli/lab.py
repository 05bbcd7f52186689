"""Give the learner a copy of the lessons, and open it in JupyterLab."""

import os
from argparse import Namespace
from pathlib import Path

from jupyterlab.labapp import LabApp

from .lessons import LESSONS, copy_lessons


def main(arguments: Namespace) -> None:
    folder, options = Path(arguments.folder), arguments.for_jupyter
    copied = len(copy_lessons(folder))
    kept = len(LESSONS) - copied
    print(f"{folder}: copied {copied} lessons, and left {kept} as they were.", flush=True)
    ours = [f"--LabApp.default_url=/lab/tree/{LESSONS[0].name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        ours.append("--allow-root")  # as in a container, where Jupyter would refuse to start
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *ours, *options])
