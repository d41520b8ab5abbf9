"""A session's graphics devices, numbered from 2 as in R.

An interface chooses where plots go by setting ``ctx.state(Devices).default``. A package that
makes whole matplotlib figures hands them over with ``current_device(ctx).show(make)``.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from rformula.plots.destinations import Destination, Kept, PdfDocument
from rformula.plots.page import TRANSPARENT, Page
from rformula.values import Context, RError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NULL_DEVICE = 1
_MOST_DEVICES = 62


class Device:
    """A size in inches, the open page, and where pages go."""

    def __init__(
        self,
        destination: Destination,
        name: str = "pdf",
        width: float = 7.0,
        height: float = 7.0,
        *,
        dpi: float = 72,
        point_size: float = 12,
        background: int = TRANSPARENT,
    ) -> None:
        self.destination, self.name = destination, name
        self.width, self.height, self.dpi = width, height, dpi
        self.point_size, self.background = point_size, background
        self.family = ""
        """The font of text that names none."""
        self.page: Page | None = None
        self.last_page: Page | None = None
        """The one that a screen would show."""
        self.canvas: Any = None
        """Base graphics' state, once it has drawn here."""

    def new_page(self, background: int | None = None) -> Page:
        self.finish_page()
        page = Page(self.width, self.height, self.background if background is None else background)
        self.destination.begin(page)
        self.page = self.last_page = page
        return page

    def show(self, make: Callable[[float, float], "Figure"]) -> None:
        """Add the figure ``make(width, height)`` as a page of its own.

        ``make`` is not called where plots are discarded, so it must not run R code or draw
        random numbers.
        """
        figure = make(self.width, self.height) if self.destination.draws else None
        self.new_page().ready_made = figure
        self.finish_page()

    def copy_from(self, other: "Device") -> None:
        """The other's page, stretched to this size, as a page of its own."""
        if other.last_page is not None:
            copy, page = other.last_page.resized(self.width, self.height), self.new_page()
            page.panels, page.ready_made = copy.panels, copy.ready_made
            self.finish_page()

    def finish_page(self) -> None:
        page, self.page = self.page, None
        if page is not None:
            self.destination.finish(page)

    def close(self) -> None:
        try:
            self.finish_page()
        finally:
            self.destination.close()


def script_device(ctx: Context) -> Device:
    """Rplots.pdf, as Rscript writes. A second one takes the first free name."""
    name = "Rplots.pdf"
    if earlier := ctx.state(Devices).defaults_opened:
        names = (f"Rplots{number}.pdf" for number in itertools.count(earlier))
        name = next(name for name in names if not ctx.path(name).exists())
    return Device(PdfDocument(ctx.path(name), name))


class Devices:
    def __init__(self) -> None:
        self.open: dict[int, Device] = {}
        self.current = NULL_DEVICE
        self.default: Callable[[Context], Device] = script_device
        """Makes the device for a plot that finds none open."""
        self.defaults_opened = 0

    def send_to(self, destination: Destination, width: float = 7, height: float = 7) -> None:
        """From now on, default devices write there."""
        self.default = lambda _: Device(destination, "pdf", width, height)

    @contextlib.contextmanager
    def diverted(self, default: Callable[[Context], Device]) -> Iterator[None]:
        """Inside, plots go to such devices and not to an open one, unless it writes a file."""
        outer_default, outer_current, made = self.default, self.current, list[Device]()

        def make(ctx: Context) -> Device:
            made.append(default(ctx))
            return made[-1]

        self.default = make
        if self.current in self.open and isinstance(self.open[self.current].destination, Kept):
            self.current = NULL_DEVICE
        try:
            yield
        finally:
            self.default = outer_default
            own = [number for number, device in self.open.items() if device in made]
            if outer_current in self.open and self.current in (NULL_DEVICE, *own):
                self.current = outer_current
            for number in own:
                self.close(number)

    def add(self, device: Device) -> Device:
        if len(self.open) >= _MOST_DEVICES:
            raise RError("too many open devices")
        self.current = min(set(range(2, len(self.open) + 3)) - set(self.open))
        self.open[self.current] = device
        return device

    def add_default(self, ctx: Context) -> Device:
        device = self.add(self.default(ctx))
        self.defaults_opened += 1
        return device

    def neighbour(self, number: int, step: int = 1) -> int:
        """The next open device, or with a step of -1 the one before, going round."""
        numbers = sorted(self.open, reverse=step < 0)
        beyond = [other for other in numbers if (other - number) * step > 0]
        return (beyond or numbers or [NULL_DEVICE])[0]

    def close(self, number: int) -> None:
        device = self.open.pop(number, None)
        if number == self.current:
            self.current = self.neighbour(number)
        if device is not None:
            device.close()

    def close_all(self) -> None:
        """Every device is closed, even if one of them fails."""
        with contextlib.ExitStack() as stack:
            for number in sorted(self.open, reverse=True):
                stack.callback(self.close, number)


def current_device(ctx: Context) -> Device:
    """The device to draw on, which is opened if there is none."""
    devices = ctx.state(Devices)
    return devices.open.get(devices.current) or devices.add_default(ctx)
