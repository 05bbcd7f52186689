import shutil
import subprocess

import pytest

from knn_teach import read_table


@pytest.fixture
def read(tmp_path):
    def read(content, label=-1, *args, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, label, *args, **options)

    return read


@pytest.fixture
def resaved(tmp_path, unavailable):
    """A file, as LibreOffice opens it and saves it in another format."""

    def resave(suffix, name="b.xlsx"):
        if not shutil.which("soffice"):
            unavailable("There is no LibreOffice (soffice) on the PATH.")
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        csv = "Text - txt - csv (StarCalc):44,34,76"  # commas, quotes and UTF-8
        options = ["--convert-to", f"csv:{csv}" if suffix == "csv" else suffix, "--outdir", "out"]
        options += [f"--infilter={csv}"] * name.endswith(".csv")
        command = ["soffice", profile, "--headless", *options, name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return (tmp_path / "out" / name).with_suffix(f".{suffix}")

    return resave


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
