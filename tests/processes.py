"""Other processes that tests start. Servers listen on loopback, and end with their block."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
import pytest


def environment(**variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    who = {f"GIT_{a}_{b}": "test" for a in ("AUTHOR", "COMMITTER") for b in ("NAME", "EMAIL")}
    return os.environ | {"PATH": path} | who | {key: str(value) for key, value in variables.items()}


def shell(folder, *command, **variables):
    done = subprocess.run(
        command, cwd=folder, env=environment(**variables), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def program(name, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}, which .ci/run installs")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if condition():
                return
        time.sleep(0.05)
    pytest.fail(f"waited {seconds} s in vain")


def wait_for_port(port):
    wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)


def kill(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        for one in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                one.kill()


@contextlib.contextmanager
def running(*command, variables=(), **options):
    process = psutil.Popen([*map(str, command)], env=environment(**dict(variables)), **options)
    try:
        yield process
    finally:
        kill(process)
        process.wait()


@contextlib.contextmanager
def server(module, *arguments, **options):
    """Yields a function that asks the server something."""
    port = free_port()

    def ask(path, body=None):
        data = body and json.dumps(body).encode()
        request = Request(ask.url + path, data, {"Content-Type": "application/json"})
        return urlopen(request, timeout=120).read().decode()

    ask.url = f"http://127.0.0.1:{port}"
    with running(sys.executable, "-m", module, *arguments, "--port", port, **options):
        wait_for_port(port)
        yield ask
