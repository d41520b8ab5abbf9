"""Levenshtein's distance."""


def edit_distance(first: str, second: str) -> int:
    """The fewest insertions, deletions and substitutions that turn one string into the other."""
    above = list(range(len(second) + 1))
    for count, letter in enumerate(first, 1):
        row = [count]
        for place, other in enumerate(second):
            row.append(min(above[place] + (letter != other), above[place + 1] + 1, row[-1] + 1))
        above = row
    return above[-1]
