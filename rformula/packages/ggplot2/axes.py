"""The limits and margins of axes, and second axes."""

from dataclasses import replace

from rformula.packages.ggplot2.keywords import is_waiver
from rformula.packages.ggplot2.objects import part, waiver
from rformula.packages.ggplot2.scales import scale_object
from rformula.packages.graphics.notes import not_followed
from rformula.plots.ggplot.breaks import TRANSFORMS
from rformula.plots.ggplot.default_scales import default_scale
from rformula.plots.ggplot.spec import SecondAxis, scale_name, standard_name
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.tidy.lambdas import as_function
from rformula.values import Character, Context, List, Record, RError, RValue, Vector, as_double

_UNSAID = waiver()
_DERIVED = List.named({}, ["derived"])


def _limited(ctx: Context, aesthetic: str, limits: RValue) -> Record:
    if scale_name(aesthetic) != aesthetic:
        raise RError(f"`{aesthetic}` has no scale to limit.")
    is_blank = isinstance(limits, Vector) and limits.is_na().all()
    spec = default_scale(ctx, aesthetic, as_double(limits) if is_blank else limits)
    if spec.kind == "continuous":
        if len(ends := as_double(limits).data) != 2:
            raise RError("`limits` must be a vector of length 2.")
        if ends[0] > ends[1]:
            spec = replace(spec, transform=TRANSFORMS["reverse"])
    return scale_object(replace(spec, limits=limits))


@r_function("xlim", "ylim")
def axis_limits(ctx: Context, site: CallSite, dots: Dots) -> Record:
    """Limit an axis. Data beyond the limits is left out of the statistics too."""
    return _limited(ctx, site.name[0], ctx.call("c", *dots))


@r_function("lims")
def limits(ctx: Context, dots: Dots) -> List:
    if dots.unnamed:
        raise RError("All arguments must be named.")
    return List.of(_limited(ctx, standard_name(name), x) for name, x in dots.named.items())


@r_function("expansion", "expand_scale")
def expansion(mult: list[float] | None = None, add: list[float] | None = None) -> list[float]:
    """Room at the ends of an axis: a share of its range, and a number of its units."""
    if max(len(mult := mult or [0]), len(add := add or [0])) > 2:
        raise RError("`mult` and `add` must be numeric vectors with 1 or 2 elements.")
    return [float(x) for x in (mult[0], add[0], mult[-1], add[-1])]


@r_function("waiver")
def default_choice() -> List:
    """Stands for an argument's default."""
    return waiver()


@r_function("derive")
def derive() -> List:
    """Stands for what the first axis has."""
    return _DERIVED


@r_function("sec_axis", "dup_axis")
def second_axis(
    ctx: Interpreter,
    site: CallSite,
    transform: RValue | None = None,
    name: RValue = _UNSAID,
    breaks: RValue = _UNSAID,
    labels: RValue = _UNSAID,
    guide: RValue | None = None,
    trans: RValue | None = None,
) -> Record:
    """An axis on the far side, in units that are a function of the first one's."""
    not_followed(ctx, guide=guide)
    usual = _DERIVED if site.name == "dup_axis" else waiver()
    given = {"name": name, "breaks": breaks, "labels": labels}
    given = {key: usual if value is _UNSAID else value for key, value in given.items()}
    derived = tuple(key for key, value in given.items() if value.inherits("derived"))
    own = {
        key: as_function(ctx, value, ctx.global_env) if value.inherits("formula") else value
        for key, value in given.items()
        if key not in derived and not is_waiver(value)
    }
    function = as_function(ctx, transform or trans or Character.of(["identity"]), ctx.global_env)
    return part(SecondAxis(function, derived=derived, **own), "AxisSecondary")
