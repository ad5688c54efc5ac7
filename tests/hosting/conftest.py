import subprocess

import pytest


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """One file with a self-signed certificate for 127.0.0.1 and its key."""
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -keyout -"
    made = subprocess.run(
        [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        capture_output=True,
        check=True,
    )
    path.write_bytes(made.stdout)
    return path
