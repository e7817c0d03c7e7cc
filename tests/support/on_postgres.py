"""Runs a command with DATABASE_URL set to a PostgreSQL that lasts as long as the command does.

python -m tests.support.on_postgres pytest -m "not (browser or cluster or system)"
"""

import os
import subprocess
import sys

from tests.support.services import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url})
    sys.exit(status)
