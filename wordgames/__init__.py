import os

import games  # noqa: F401  # It keeps the old paths of moved modules working.

# NumPy's arrays here are small; its thread pool would only cost memory and idle spinning.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
