"""Naming a value on the fly."""

from rformula.runtime.binding import r_function
from rformula.values import MISSING, Context, RValue


@r_function("setNames", forces=("nm",))
def set_names(ctx: Context, object: RValue = MISSING, *, nm: RValue) -> RValue:
    return ctx.call("names<-", nm if object is MISSING else object, nm)
