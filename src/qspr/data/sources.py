"""Finding the table that a dataset's settings name: the user's own, bundled, or public."""

import json
from dataclasses import replace
from pathlib import Path

import yaml

from qspr.data.read import read_table
from qspr.data.synthetic import synthetic_sbr
from qspr.data.table import Table
from qspr.errors import InputError, unknown
from qspr.paths import RESOURCES, data_dir
from qspr.settings import DatasetSettings


def open_table(dataset: DatasetSettings) -> Table:
    expected = [dataset.target or "", *dataset.structure, *dataset.features]
    expected = [name for name in expected if name]
    if dataset.path:
        return read_table(Path(dataset.path).expanduser(), dataset.sheet, expected)
    if dataset.synthetic:
        return Table.from_frame(synthetic_sbr(), "synthetic SBR")
    if dataset.bundled:
        file, name = bundled_file(dataset.bundled), dataset.bundled
    elif dataset.url:
        file = public_file(dataset.url, dataset.sha256)
        name = file.name
    else:
        raise InputError(
            "Name a table, as in `qspr sweep table.csv --target COLUMN`, "
            "or choose one with dataset=NAME or experiment=NAME (see `qspr --help`)."
        )
    return replace(read_table(file, dataset.sheet, expected), source=name)


def bundled_file(name: str) -> Path:
    """A table of data.dvc: the pulled file, or else its object in the DVC remote that we ship."""
    if (pulled := RESOURCES / "data" / name).exists():
        return pulled
    listing = yaml.safe_load((RESOURCES / "data.dvc").read_bytes())["outs"][0]["md5"]
    hashes = {file["relpath"]: file["md5"] for file in json.loads(_stored(listing).read_bytes())}
    if name not in hashes:
        raise unknown("bundled table", name, hashes)
    return _stored(hashes[name])


def bundled_descriptors() -> dict[str, Path]:
    """The descriptor tables of dvc.lock, in the DVC remote that we ship."""
    stages = yaml.load((RESOURCES / "dvc.lock").read_bytes(), yaml.CSafeLoader)["stages"]
    outputs = [
        out for name in stages if name.startswith("featurize") for out in stages[name]["outs"]
    ]
    files = {f"the bundled {out['path']}": _stored(out["md5"]) for out in outputs}
    return {name: file for name, file in files.items() if file.exists()}


def public_file(url: str, sha256: str | None) -> Path:
    import pooch

    name, folder = url.rsplit("/", 1)[-1], data_dir()
    if (folder / name).exists():
        # pooch would replace a file that differs, and it may be the user's own work.
        if sha256 and pooch.file_hash(str(folder / name)) != sha256:
            raise InputError(f"{folder / name} is not the file at {url}. Move it away, and retry.")
        return folder / name
    try:
        return Path(pooch.retrieve(url, sha256, fname=name, path=folder))
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot download {url} ({type(error).__name__}). Download it elsewhere and save it "
            f"as {folder / name}, or set QSPR_DATA_DIR to the folder that holds it."
        ) from error


def _stored(md5: str) -> Path:
    return RESOURCES / "dvc-remote" / "files" / "md5" / md5[:2] / md5[2:]
