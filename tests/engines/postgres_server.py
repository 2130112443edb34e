"""A throwaway Postgres on loopback, from the server programs that are installed."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

# It sorts text as English does, and its zone is not UTC. No figure may depend on either.
DATABASE = (
    "--auth=trust --username=postgres --encoding=UTF8"
    " --locale=C.UTF-8 --locale-provider=icu --icu-locale=en-US"
)
SETTINGS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c timezone=Asia/Kolkata"


@contextmanager
def running_postgres():
    """Yields the environment variables that reach it."""
    programs = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    # Postgres refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", *DATABASE.split())
        run("pg_ctl", "start", "--log", f"{folder}/log", "--options", f"{SETTINGS} -p {port}")
        try:
            yield {"PGHOST": "127.0.0.1", "PGPORT": str(port), "PGUSER": "postgres"}
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")
