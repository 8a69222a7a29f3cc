from pathlib import Path

import pytest


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="results.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def folder(write, tmp_path):
    """Writes {path: content} into a folder."""

    def write_files(files):
        for name, content in files.items():
            write(content, f"logs/{name}")
        return tmp_path / "logs"

    return write_files
