"""Adding, choosing, copying and closing the devices that are open."""

from typing import Literal

from rformula.packages.grDevices.devices import MOST_INCHES, PER_INCH
from rformula.plots.canvas import current_canvas
from rformula.plots.devices import NULL_DEVICE, Devices, current_device
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import NULL, Context, Function, Integer, RError, RValue


def _numbered(ctx: Context, numbers: list[int]) -> Integer:
    known = ctx.state(Devices).open
    return Integer.of(numbers, [known[n].name if n in known else "null device" for n in numbers])


@r_function("dev.cur")
def current_number(ctx: Context) -> Integer:
    return _numbered(ctx, [ctx.state(Devices).current])


@r_function("dev.list")
def open_numbers(ctx: Context) -> RValue:
    numbers = sorted(ctx.state(Devices).open)
    return _numbered(ctx, numbers) if numbers else NULL


@r_function("dev.next", "dev.prev")
def neighbour(ctx: Context, site: CallSite, which: int | None = None) -> Integer:
    devices, step = ctx.state(Devices), 1 if site.name == "dev.next" else -1
    return _numbered(ctx, [devices.neighbour(which or devices.current, step)])


@r_function("dev.set")
def choose_device(ctx: Context, which: int | None = None) -> Integer:
    devices = ctx.state(Devices)
    if which == NULL_DEVICE or not devices.open:
        devices.add_default(ctx)
    else:
        is_open = which in devices.open
        devices.current = (
            which if which and is_open else devices.neighbour(which or devices.current)
        )
    return current_number(ctx)


@r_function("dev.off")
def close_device(ctx: Context, which: int | None = None) -> Integer:
    """Close a device, which writes its file, and give the one that takes over."""
    devices = ctx.state(Devices)
    if (number := devices.current if which is None else which) == NULL_DEVICE:
        raise RError("cannot shut down device 1 (the null device)")
    devices.close(number)
    return current_number(ctx)


@r_function("graphics.off", visibility="invisible")
def close_devices(ctx: Context) -> None:
    ctx.state(Devices).close_all()


@r_function("dev.size")
def device_size(ctx: Context, units: Literal["in", "cm", "px"] = "in") -> list[float]:
    device = current_device(ctx)
    scale = float(device.dpi) if units == "px" else PER_INCH[units]
    return [device.width * scale, device.height * scale]


@r_function("dev.interactive", rename={"or_none": "orNone"})
def is_interactive(or_none: bool = False) -> bool:
    del or_none  # the device that would be opened writes a file too
    return False


@r_function("dev.hold", "dev.flush", visibility="invisible")
def hold(level: int = 1) -> int:
    """Pages are shown whole, so there is nothing to hold back."""
    del level
    return 0


@r_function("devAskNewPage", visibility="keep")
def ask_new_page(ctx: Interpreter, ask: bool | None = None) -> bool:
    """Read or set ``par("ask")``, though no page waits for a key."""
    par, ctx.visible = current_canvas(ctx).par, ask is None
    old, par["ask"] = par["ask"], par["ask"] if ask is None else ask
    return bool(old)


@r_function("dev.copy")
def copy_page(
    ctx: Context, device: Function | None = None, *, dots: Dots, which: int | None = None
) -> Integer:
    """Put the current page on a new device, or on an open one, which becomes the current one."""
    devices = ctx.state(Devices)
    if (source := devices.open.get(devices.current)) is None:
        raise RError("cannot copy from the null device")
    if device is not None:
        ctx.call(device, *dots.unnamed, **dots.named)
    elif (which := which or devices.neighbour(devices.current)) not in devices.open:
        raise RError("cannot copy to the null device")
    else:
        devices.current = which
    if (target := current_device(ctx)) is source:
        raise RError("cannot copy device to itself")
    target.copy_from(source)
    return current_number(ctx)


@r_function("dev.print")
def print_page(ctx: Context, device: Function, dots: Dots) -> Integer:
    """Write the current page with another device, and close that."""
    source = ctx.state(Devices).current
    copy_page(ctx, device, dots=dots)
    close_device(ctx)
    return choose_device(ctx, source)


@r_function("dev.new", "windows", visibility="invisible", rename={"no_rstudio": "noRStudioGD"})
def new_device(
    ctx: Context, width: float | None = None, height: float | None = None, no_rstudio: bool = False
) -> None:
    """Open another of the devices that plots go to by default."""
    del no_rstudio  # there is no RStudio to avoid
    if not all(side is None or 0 < side <= MOST_INCHES for side in (width, height)):
        raise RError("invalid 'width' or 'height'")
    device = ctx.state(Devices).add_default(ctx)
    device.width, device.height = width or device.width, height or device.height


@r_function("x11", "X11", visibility="invisible", rename={"name": "display"})
@r_function("quartz", visibility="invisible", rename={"name": "title"})
def new_window(
    ctx: Context, name: str = "", width: float | None = None, height: float | None = None
) -> None:
    """Open another of the devices that plots go to by default."""
    del name  # of a window, and none is opened
    new_device(ctx, width, height)
