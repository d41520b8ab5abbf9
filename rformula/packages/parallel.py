"""R's clusters. Here one is only a number of threads for resampling; no process is started."""

import os

from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import NULL, Character, Function, Integer, List, RError, RValue, as_integer

_MOST_NODES = 1024


@r_function("detectCores")
def detect_cores(ctx: Interpreter, all_tests: bool = False, logical: bool = True) -> Integer:
    del all_tests  # one way of counting serves every system
    if logical:
        return Integer.of([os.cpu_count() or 1])
    ctx.require_files("the count of physical cores")  # joblib runs a command to find it
    import joblib

    return Integer.of([joblib.cpu_count(only_physical_cores=True)])


@r_function("makeCluster")
def make_cluster(spec: RValue, type: str = "PSOCK") -> List:
    """A stand-in for a cluster of that many workers on this machine."""
    del type  # no process is started
    if isinstance(spec, Character) and set(spec.data) == {"localhost"}:
        count = len(spec)
    else:
        count = int(as_integer(spec).data[0]) if len(spec) == 1 else 0
    if not 1 <= count <= _MOST_NODES:
        raise RError(f"a cluster takes a number of local workers, from 1 to {_MOST_NODES}")
    return List.of([NULL] * count).with_attr("class", Character.of(["SOCKcluster", "cluster"]))


@r_function("makePSOCKcluster")
def make_socket_cluster(names: RValue) -> List:
    return make_cluster(names)


@r_function("makeForkCluster")
def make_fork_cluster(nnodes: RValue) -> List:
    return make_cluster(nnodes)


@r_function("print.SOCKcluster", visibility="invisible")
def print_cluster(ctx: Interpreter, x: List) -> RValue:
    ctx.write(f"socket cluster with {len(x)} nodes on host ‘localhost’\n")
    return x


@r_function("stopCluster", visibility="invisible")
def stop_cluster(cl: List | None = None) -> None:
    del cl  # there is no process to stop


@r_function(
    "mclapply",
    lacks=(
        "mc.preschedule",
        "mc.set.seed",
        "mc.silent",
        "mc.cleanup",
        "mc.allow.recursive",
        "affinity.list",
    ),
)
def mclapply(ctx: Interpreter, X: RValue, FUN: Function, dots: Dots, mc_cores: int = 1) -> RValue:
    """``lapply``."""
    del mc_cores  # R functions run one at a time
    return ctx.call("lapply", X, FUN, *dots.unnamed, **dots.named)
