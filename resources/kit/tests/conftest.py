import pytest

from workings._run import Run

Run.watch_pandas()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
