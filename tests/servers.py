"""A Redis server that speaks TLS."""

import subprocess

from evals.benchmarks.harness.desk import free_port
from evals.benchmarks.harness.servers import Redis


class TlsRedis(Redis):
    """It also speaks TLS, as `name`, with a certificate from an authority of its own. `client` stays plain."""

    def __init__(self, folder, name):
        self.authority, self.tls_port = folder / "authority.pem", free_port()
        request = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        for arguments in (
            "-subj /CN=authority -keyout authority.key -out authority.pem -addext keyUsage=critical,keyCertSign",
            "-subj /CN=redis -keyout redis.key -out redis.pem -CA authority.pem -CAkey authority.key "
            f"-addext basicConstraints=CA:FALSE -addext subjectAltName={name}",
        ):
            subprocess.run([*request, *arguments.split()], cwd=folder, check=True, capture_output=True)
        self.tls_url = f"rediss://127.0.0.1:{self.tls_port}/0"
        files = ("--tls-cert-file", folder / "redis.pem", "--tls-key-file", folder / "redis.key")
        super().__init__("--tls-port", str(self.tls_port), "--tls-auth-clients", "no", *files)
