"""Each notebook runs, and the numbers saved in it are today's. UPDATE_NOTEBOOKS=1 saves fresh outputs."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

import planner

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def executed(path, folder):
    """With this interpreter as the kernel, whatever kernels are installed."""
    spec = folder / "kernels" / "python3"
    spec.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    settings = {"argv": argv, "display_name": "Python 3", "env": {"IPYTHONDIR": str(folder / "ipython")}}
    (spec / "kernel.json").write_text(json.dumps(settings))
    specs = KernelSpecManager(kernel_dirs=[str(spec.parent)])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
    client = NotebookClient(nbformat.read(path, 4), kernel, record_timing=False, coalesce_streams=True)
    shutil.copytree(ROOT / "docs", folder / "docs")  # for the script that simulates their scores
    (folder / "notebooks").mkdir()
    return client.execute(cwd=str(folder / "notebooks"), cleanup_kc=True)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def numbers_shown(notebook):
    texts = [
        output.get("text") or re.sub("<[^>]*>", " ", output.data.get("text/html", output.data["text/plain"]))
        for output in outputs(notebook)
    ]
    return re.findall(r"\d[\d,]*(?:\.\d+)?", " ".join(texts))


@each_notebook
def test_the_notebook_runs_and_its_saved_numbers_are_current(path, tmp_path):
    fresh = executed(path, tmp_path)
    assert not [output for output in outputs(fresh) if output.get("name") == "stderr"]
    (live,) = (cell for cell in fresh.cells if "live" in cell.metadata.get("tags", ()))
    assert "application/vnd.holoviews_exec.v0+json" in live.outputs[-1].data
    live.update(outputs=[], execution_count=None)  # megabytes of script, and dead without a kernel
    if os.environ.get("UPDATE_NOTEBOOKS"):
        fresh.metadata.language_info = {"name": "python"}
        nbformat.write(fresh, path)
    saved = numbers_shown(nbformat.read(path, 4))
    assert saved
    assert saved == numbers_shown(fresh), "Run this test with UPDATE_NOTEBOOKS=1, and reread the prose."


@each_notebook
def test_the_notebook_uses_public_names_and_shows_no_path(path):
    notebook = nbformat.read(path, 4)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert set(re.findall(r"planner\.(\w+)", code)) <= set(planner.__all__)
    assert not re.search(r"\._\w", code)
    assert not re.search(r"/(tmp|home|work|Users)/", json.dumps(outputs(notebook)))
