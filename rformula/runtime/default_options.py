"""The options that a session starts with."""

from rformula.values import Character, RValue, to_value


def default_options() -> dict[str, RValue]:
    plain = {
        "digits": 7,
        "scipen": 0,
        "width": 80,
        "warn": 0,
        "max.print": 99999,
        "OutDec": ".",
        "na.action": "na.omit",
        "show.signif.stars": True,
        "show.coef.Pvalues": True,
        "useFancyQuotes": True,
        "keep.source": False,
        "expressions": 5000,
        "warning.length": 1000,
        "nwarnings": 50,
        "encoding": "native.enc",
        "timeout": 60,
        "prompt": "> ",
        "continue": "+ ",
        "verbose": False,
        "echo": False,
        "ts.eps": 1e-5,
    }
    contrasts = Character.of(["contr.treatment", "contr.poly"], ["unordered", "ordered"])
    return {name: to_value(value) for name, value in plain.items()} | {"contrasts": contrasts}
