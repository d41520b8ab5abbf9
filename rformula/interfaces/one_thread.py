"""Imported by the command before NumPy, to start OpenBLAS on one thread.

See `values.matrices.blas_threads`. A number of threads that the user has set stands.
"""

import os
import sys

if "numpy" not in sys.modules and not {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"} & set(os.environ):
    os.environ.update(OPENBLAS_NUM_THREADS="1", RFORMULA_BLAS_THREADS="on demand")
