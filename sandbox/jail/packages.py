"""Gives third-party Python packages to a jail of either sort.

A cluster's nodes run this too, so it needs only the standard library.
"""

PACKAGE_VARIABLES = {
    # On one thread, a sum is the same on every worker, and no core is spent on waiting.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "ARROW_IO_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    # Arrow's own allocators reserve a gigabyte at once, and start a thread.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "JE_ARROW_MALLOC_CONF": "background_thread:false",
    "MPLBACKEND": "Agg",
}
"""The environment variables for a jail that has packages."""
