"""Registering workers, which sets the number of threads that resampling uses."""

from rformula.packages.foreach import register_workers
from rformula.runtime.binding import Interpreter, r_function
from rformula.values import List, RValue, as_integer


@r_function("registerDoParallel", visibility="invisible")
def register_do_parallel(
    ctx: Interpreter, cl: RValue | None = None, cores: int | None = None
) -> None:
    if cl is not None:
        cores = len(cl) if isinstance(cl, List) or len(cl) != 1 else int(as_integer(cl).data[0])
    register_workers(ctx, cores)


@r_function("stopImplicitCluster", visibility="invisible")
def stop_implicit_cluster() -> None:
    """There is no process to stop."""
