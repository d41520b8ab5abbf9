"""C's conversions, such as ``%-8.3f``, applied to whole vectors with R's NA and Inf."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.printing.text import pad
from rformula.values import NA_INTEGER, Array
from rformula.values.text.number_text import non_finite_text


class Conversion(NamedTuple):
    flags: str
    width: int
    precision: int | None
    letter: str

    @property
    def template(self) -> str:
        precision = "" if self.precision is None else f".{self.precision}"
        return f"%{self.flags}{self.width or ''}{precision}{self.letter}"

    def padded(self, text: str) -> str:
        return pad(text, self.width, "left" if "-" in self.flags else "right")

    def with_width(self, width: int) -> "Conversion":
        """A negative width aligns left."""
        return self._replace(width=abs(width), flags=self.flags + "-" * (width < 0))

    def strings(self, texts: Sequence[str]) -> list[str]:
        """The width and the precision count bytes, as in C."""
        if not self.width and self.precision is None:
            return list(texts)
        template = self._replace(flags="-" * ("-" in self.flags)).template
        if "".join(texts).isascii():
            return [template % text for text in texts]
        encoded = (template.encode() % text.encode(errors="surrogateescape") for text in texts)
        return [text.decode(errors="surrogateescape") for text in encoded]

    def integers(self, data: Array) -> list[str]:
        conversion, numbers = self, data
        if self.letter in "oxX":
            numbers = data.astype(np.uint32)
            conversion = conversion._replace(flags=self.flags.replace("+", "").replace(" ", ""))
        if self.precision is not None:
            conversion = conversion._replace(flags=conversion.flags.replace("0", ""))
        template = conversion.template
        texts = [template % number for number in numbers.tolist()]
        if "#" in self.flags and self.letter == "o":
            texts = [self.padded(text.strip().replace("0o", "0")) for text in texts]
        for place in (data == NA_INTEGER).nonzero()[0].tolist():
            texts[place] = self.padded("NA")
        return texts

    def doubles(self, data: Array) -> list[str]:
        if self.letter in "aA":
            texts = [self._hexadecimal(number) for number in np.nan_to_num(data).tolist()]
        else:
            template = self.template
            texts = [template % number for number in data.tolist()]
        for place in (~np.isfinite(data)).nonzero()[0].tolist():
            texts[place] = self.padded(self._signed(non_finite_text(data[place])))
        return texts

    def _signed(self, text: str) -> str:
        if text.startswith("-"):
            return text
        if "+" in self.flags and not text.startswith("N"):
            return "+" + text
        return " " + text if " " in self.flags else text

    def _hexadecimal(self, number: float) -> str:
        mantissa, exponent = abs(number).hex()[2:].split("p")
        digits = mantissa.replace(".", "").ljust(14, "0")
        if self.precision is None:
            digits = digits[0] + digits[1:].rstrip("0")
        elif self.precision < 13:
            rounded = round(int(digits, 16) / 16 ** (13 - self.precision))
            digits = f"{rounded:0{self.precision + 1}x}"
        fraction = digits[1:].ljust(self.precision or 0, "0")
        sign = "-" if math.copysign(1, number) < 0 else ""
        text = f"{sign}0x{digits[0]}{'.' * bool(fraction)}{fraction}p{exponent}"
        return self.padded(self._signed(text.upper() if self.letter == "A" else text))

    def fixed_significant(self, number: float) -> str:
        """``formatC``'s "fg": fixed notation, with ``precision`` counting significant digits."""
        if number == 0:
            return "0"
        digits = 6 if self.precision is None else max(self.precision, 1)
        exponent = int(f"{number:.{digits - 1}e}".partition("e")[2])
        unrounded = math.floor(math.log10(abs(number)) + 1e-12)
        unrounded -= unrounded == -4 and abs(number) < 1e-4
        if unrounded > 0 and exponent > unrounded:
            number = math.copysign(float(10**exponent), number)
        if -4 <= unrounded <= 0 or 0 < exponent < digits:
            return self._replace(letter="g").template % number
        decimals = max(digits - 1 - unrounded, 0) if unrounded < 0 else 0
        text: str = self._replace(letter="f", precision=decimals).template % number
        return text.strip().rstrip("0") if decimals and "#" not in self.flags else text
