"""R's classes for time: Date, POSIXct, POSIXlt and difftime."""

import numpy as np

from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.coercion import as_character, as_double, as_integer
from rformula.values.errors import RError
from rformula.values.operators.recycling import recycle
from rformula.values.times.calendar import DAY, UNIT_SECONDS, Fields, moments_of
from rformula.values.times.zones import Clock, Zone
from rformula.values.vectors import Character, Double, Integer, List, Logical, Vector

DATE_CLASS = Character.of(["Date"])
INSTANT_CLASS = Character.of(["POSIXct", "POSIXt"])
_FIELDS_CLASS = Character.of(["POSIXlt", "POSIXt"])
_CALENDAR_FIELDS = ("year", "mon", "mday", "hour", "min", "sec")


def make_date(days: Vector) -> Vector:
    return days.with_attr("class", DATE_CLASS)


def make_instants(seconds: Vector, tzone: str | None) -> Vector:
    return seconds.with_attr("class", INSTANT_CLASS).with_attr(
        "tzone", None if tzone is None else Character.of([tzone])
    )


def make_duration(amounts: Vector, units: str) -> Vector:
    attributes: Attributes = {"class": Character.of(["difftime"]), "units": Character.of([units])}
    return amounts.with_attributes((amounts.attributes or {}) | attributes)


def fitting_units(seconds: Array) -> str:
    """The largest units, up to days, in which no amount is below one."""
    least = np.fmin.reduce(np.abs(seconds), initial=np.inf)
    fitting = [unit for unit in ("mins", "hours", "days") if UNIT_SECONDS[unit] <= least < np.inf]
    return fitting[-1] if fitting else "secs"


def units_of(duration: RValue) -> str:
    units = as_character(duration.attr("units") or NULL).to_list()
    if len(units) != 1 or units[0] not in UNIT_SECONDS:
        raise RError("invalid units specified")
    return str(units[0])


def plain(value: RValue) -> Vector:
    """The numbers of a Date, POSIXct or difftime, with their names and shape."""
    bare = value.with_attr("class", None).with_attr("units", None)
    return bare if isinstance(bare, Vector) else as_double(bare)


def amounts_in(duration: RValue, units: str) -> Double:
    amounts = as_double(plain(duration))
    factor = UNIT_SECONDS[units_of(duration)] / UNIT_SECONDS[units]
    return Double(amounts.data * factor, amounts.attributes)


def tzone_of(value: RValue) -> str | None:
    names = as_character(value.attr("tzone") or NULL).to_list()
    return names[0] if names else None


def date_moments(date: RValue) -> Array:
    return np.floor(as_double(date).data) * DAY


def make_fields(clock: Clock, zone: Zone, names: RValue | None = None) -> List:
    """A POSIXlt."""
    fields = Fields(clock.moments)

    def whole(values: Array) -> Integer:
        return as_integer(Double(fields.where_known(values)))

    parts: dict[str, RValue] = {
        "sec": Double(np.where(fields.known, fields.second, clock.moments)),
        "min": whole(fields.minute),
        "hour": whole(fields.hour),
        "mday": whole(fields.day),
        "mon": whole(fields.month - 1),
        "year": whole(fields.year - 1900).with_attr("names", names),
        "wday": whole(fields.weekday),
        "yday": whole(fields.day_of_year - 1),
        "isdst": Integer.of(np.where(fields.known, clock.is_summer, -1)),
        "zone": Character(np.where(fields.known, clock.labels, "")),
        "gmtoff": whole(clock.offsets),
    }
    tzone = Character.of([zone.name] + ([] if zone.is_universal else zone.seasonal_labels()))
    result = List.named(parts).with_attr("class", _FIELDS_CLASS).with_attr("tzone", tzone)
    return result.with_attr("balanced", Logical.of([True]))


def field_columns(value: RValue, *names: str) -> list[Array]:
    """Parts of a POSIXlt as doubles of one length. R code may have changed any of them."""
    parts = [value.get(name) if isinstance(value, List) else None for name in names]
    if not isinstance(value, List) or None in parts:
        raise RError('invalid "POSIXlt" object')
    length = max(map(len, value.data))
    return [recycle(as_double(part or NULL).data, length) for part in parts]


def fields_at(value: List, places: Integer) -> List:
    """The times of a POSIXlt at places counted from one, with their fields as they stand."""
    length, parts = max(map(len, value.data)), []
    positions = np.where(places.is_na(), length, places.data - 1)
    for name, field in value.items():
        if not isinstance(field, Vector):
            raise RError('invalid "POSIXlt" object')
        data = np.append(recycle(field.data, length), type(field).missing().data)
        parts.append(
            field.like(data[positions]).with_attr(
                "names", places.names_vector if name == "year" else None
            )
        )
    return List.of(parts).with_attributes(value.attributes)


def field_moments(value: RValue) -> Array:
    year, month, day, hour, minute, second = field_columns(value, *_CALENDAR_FIELDS)
    moments = moments_of(year + 1900, month + 1, day, hour * 3600 + minute * 60 + second)
    return np.where(np.isfinite(second), moments, second)


def time_names(value: RValue) -> Character | None:
    holder = value.get("year") if isinstance(value, List) else value
    return holder.names_vector if isinstance(holder, Vector) else None
