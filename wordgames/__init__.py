import os

# NumPy's arrays here are small; its thread pool would only cost memory and idle spinning.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
