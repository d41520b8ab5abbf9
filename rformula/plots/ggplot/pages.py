"""Putting finished scenes on a device's page."""

from collections.abc import Sequence
from typing import Any

from rformula.plots.devices import Device
from rformula.plots.ggplot.scene import Scene
from rformula.plots.page import Box, Page, Text

Placed = tuple[Scene | Text, Box]
"""Where it goes, in fractions of the page."""


def show(device: Device, items: Sequence[Placed]) -> None:
    """On a page of their own."""
    device.show(lambda width, height: _drawn(Page(width, height, device.background), items))


def add(device: Device, items: Sequence[Placed]) -> None:
    """On the open page, beside the plots that it has."""
    page = device.page if device.page and not device.page.panels else device.new_page()
    if device.destination.draws:
        page.ready_made = _drawn(page, items)
        page.revision += 1


def _drawn(page: Page, items: Sequence[Placed]) -> Any:
    from rformula.plots.ggplot.drawing import draw

    figure = page.figure()
    for item, region in items:
        draw(figure, item, region)
    return figure
