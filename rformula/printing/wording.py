"""Fitting words to a space: wrapping, abbreviating and title case."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rformula.printing.text import display_width

_SENTENCE_END = re.compile(r"""[.?!][)"']?$""")
# What each pass of `abbreviation` drops, and whether only at the end of a word.
_DROPPED = (("vowel", True), ("vowel", False), ("lower", True), ("lower", False), ("any", False))
# What R drops first from text that is not ASCII; the full stop is one of them.
_WIDE_VOWELS = ".aeiouàáãäåèéêëìíîïòóôõöøùúûüāăąēĕėĘěĩīĭįıōŏőũūŭůűų"
_SMALL_WORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "en", "for", "if", "in", "is", "nor",
    "not", "of", "on", "or", "per", "so", "the", "to", "v", "v.", "via", "vs", "vs.", "from",
    "into", "than", "that", "with",
})  # fmt: skip
_UNCHANGED_WORDS = frozenset({
    "all", "above", "after", "along", "also", "among", "any", "both", "can", "few", "it", "less",
    "log", "many", "may", "more", "over", "some", "their", "then", "this", "under", "until",
    "using", "von", "when", "where", "which", "will", "without", "yet", "you", "your",
})  # fmt: skip


def wrap_lines(
    text: str,
    width: float,
    indent: int = 0,
    exdent: int = 0,
    prefix: str = "",
    initial: str | None = None,
) -> list[str]:
    """``strwrap`` of one string: lines narrower than ``width``; a blank one parts paragraphs."""
    lines: list[str] = []
    margin = prefix if initial is None else initial
    for paragraph in re.split(r"\n[ \t\n]*\n", text.strip(" \t\n")):
        lines += [*_filled(paragraph, width, margin, " " * indent, prefix + " " * exdent), prefix]
        margin = prefix
    return lines[:-1]


def _filled(
    paragraph: str, width: float, margin: str, gap: str, later_margin: str
) -> Iterator[str]:
    line = margin
    for place, (word, blanks) in enumerate(re.findall(r"([^ \t\n]+)([ \t\n]*)", paragraph)):
        if place and display_width((line + gap + word).replace("\t", "")) >= width:
            yield line
            line, gap = later_margin, ""
        line += gap + word
        gap = "  " if len(blanks) > 1 and _SENTENCE_END.search(word) else " "
    yield line


def even_lines(text: str, width: float, indent: int = 0, exdent: int = 0) -> list[str]:
    """``str_wrap``: the breaks with the least sum of squared gaps at the ends of lines.

    The last line's gap is free, and a word that is too long has a line to itself.
    """
    words = text.split()
    best: list[tuple[float, int]] = [(0, 0)]  # for the first n words: the cost, and the last start
    for end in range(1, len(words) + 1):
        choices, used = list[tuple[float, int]](), -1
        for start in reversed(range(end)):
            used += display_width(words[start]) + 1
            gap = width - used - (exdent if start else indent)
            if gap < 0 and choices:
                break
            is_free = end == len(words) or not 0 < gap < math.inf
            choices.append((best[start][0] + (0 if is_free else gap**2), start))
        best.append(min(choices))
    lines, end = [], len(words)
    while end:
        start = best[end][1]
        lines.append(" " * (exdent if start else indent) + " ".join(words[start:end]))
        end = start
    return lines[::-1]


def _is_of_kind(letter: str, kind: str, vowels: str) -> bool:
    if kind == "vowel":
        return letter in vowels
    return "a" <= letter <= "z" if kind == "lower" else letter != " "


def abbreviation(text: str, length: int) -> str:
    """Drop characters from the right, never a word's first: vowels, lower case, then any."""
    letters = list(re.sub(r"\s", " ", text))
    vowels = "aeiou" if text.isascii() else _WIDE_VOWELS
    for kind, only_last in _DROPPED:
        for place in reversed(range(1, len(letters))):
            if len(letters) - letters.count(" ") <= length:
                break
            is_last = letters[place + 1 : place + 2] in ([], [" "])
            droppable = letters[place - 1] != " " and (is_last or not only_last)
            if droppable and _is_of_kind(letters[place], kind, vowels):
                del letters[place]
    for place in reversed(range(1, len(letters))):
        if len(letters) > length and letters[place] == " ":
            del letters[place]
    return "".join(letters)


def distinct_abbreviations(texts: Sequence[str], length: int) -> dict[str, str]:
    """Abbreviations that clash grow by a character until they differ."""
    result = {text: abbreviation(text, length) for text in texts}
    while True:
        counts = Counter(result.values())
        clashing = [text for text, short in result.items() if counts[short] > 1]
        if not clashing or length > max(map(len, clashing)):
            return result
        length += 1
        result |= {text: abbreviation(text, length) for text in clashing}


def title_case(text: str) -> str:
    """Capitals for all words but small ones, and those that have a capital inside."""
    parts = [part for part in re.split(r'([ \-/()\n\t"])', text) if part]
    result = []
    for place, word in enumerate(parts):
        before = "".join(parts[max(place - 2, 0) : place])
        if word.lower() in _SMALL_WORDS and place and not before.endswith((": ", '"')):
            result.append(word.lower())
        elif len(word) == 1 or word in _UNCHANGED_WORDS or re.search(r"^.+[A-Z]|^'.*'$", word):
            result.append(word)
        else:
            result.append(word[0].upper() + word[1:])
    return "".join(result)
