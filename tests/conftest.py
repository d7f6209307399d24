import contextlib
import shutil
import signal

import pytest
from hypothesis import settings

from qspr.tracking.local import DATABASE
from qspr.tracking.store import connect

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore Ctrl-C


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QSPR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("QSPR_DATA_DIR", str(tmp_path_factory.mktemp("tables")))
        for name in ("MLFLOW_TRACKING_URI", "MAKELEVEL"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    """MLflow takes seconds to create its database, so tests copy one."""
    folder = tmp_path_factory.mktemp("store")
    with contextlib.chdir(folder):
        connect(create=True)
    return folder / DATABASE


@pytest.fixture
def workspace(tmp_path, monkeypatch, empty_store):
    shutil.copy(empty_store, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path
