"""doMC's spelling of `doParallel`'s registration."""

from rformula.packages.foreach import register_workers
from rformula.runtime.binding import Interpreter, r_function


@r_function("registerDoMC", visibility="invisible")
def register_do_mc(ctx: Interpreter, cores: int | None = None) -> None:
    register_workers(ctx, cores)
