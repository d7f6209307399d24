"""From a study's name or a `models:/` URI to a model directory."""

import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from qspr.errors import InputError
from qspr.tracking.local import stored_location

CHAMPION = "champion"
_URI = re.compile(
    r"(?:models:/)?(?P<name>[^/@]+)(?:/(?P<version>\d+)|(?:@|/(?=latest))(?P<alias>.+))?"
)


def model_folder(reference: str) -> Path:
    parts = _URI.fullmatch(reference)
    if parts is None:
        raise InputError(f"'{reference}' is no model directory, study name or models:/ URI.")
    wanted = parts["name"], parts["version"], parts["alias"] or CHAMPION
    if not (location := stored_location(*wanted)):
        from qspr.tracking.registry import model_location

        location = model_location(*wanted)
    if urlparse(location).scheme == "file":
        return Path(url2pathname(urlparse(location).path))
    from qspr.tracking.registry import download

    return download(location)
