import pytest

from knn_teach import read_table


@pytest.fixture
def read(tmp_path):
    def read(content, label=-1, *args, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, label, *args, **options)

    return read
