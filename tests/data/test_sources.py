import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from qspr.config import compose
from qspr.data.sources import open_table, public_file
from qspr.errors import InputError
from qspr.inputs.dataset import load_dataset
from support import shared


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("QSPR_DATA_DIR", str(tmp_path / "downloads"))
    (tmp_path / "table.csv").write_bytes(b"a,b\n")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def test_a_download_is_checked_against_its_hash(site):
    with pytest.raises(InputError, match="QSPR_DATA_DIR"):
        public_file(f"{site}/table.csv", "0" * 64)
    file = public_file(f"{site}/table.csv", hashlib.sha256(b"a,b\n").hexdigest())
    assert file.read_bytes() == b"a,b\n"
    with pytest.raises(InputError, match="is not the file at"):
        public_file(f"{site}/table.csv", "0" * 64)


@pytest.mark.parametrize(
    ("name", "rows"), [("esol", 1128), ("freesolv", 642), ("lipophilicity", 4200)]
)
def test_public_tables_learn_from_structures_alone(name, rows, monkeypatch):
    monkeypatch.setenv("QSPR_DATA_DIR", str(shared("public")))
    settings = compose([f"dataset={name}"]).settings.dataset
    dataset = load_dataset(open_table(settings), settings)
    assert len(dataset.used) == rows
    assert dataset.inputs.layout.features == ()
