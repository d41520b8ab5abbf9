import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rformula.syntax.deparser import deparse
from rformula.syntax.parser import parse, parse_expression
from rformula.values import Call, Character, Double, Symbol
from rformula.values.errors import RSyntaxError
from rformula.values.identity import identical

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
INFIX = ["+", "-", "*", "/", "^", ":", "%in%", "==", "<", "&", "||", "~", "<-"]

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=6)
leaves = st.one_of(
    texts.filter(lambda name: name != "_").map(Symbol),
    texts.map(lambda text: Character.of([text])),
    st.integers(0, 10**6).map(lambda number: Double.of([number / 8])),
)
trees = st.recursive(
    leaves,
    lambda parts: st.one_of(
        st.builds(Call.to, st.sampled_from([*INFIX, "f", "[", "while"]), parts, parts),
        st.builds(Call.to, st.sampled_from(["-", "!", "g", "{"]), parts),
    ),
    max_leaves=10,
)


def without_parentheses(expr):
    if not isinstance(expr, Call):
        return expr
    args = [without_parentheses(arg) for arg in expr.args]
    return args[0] if expr.name == "(" else Call(expr.function, args, expr.names)


@SEEDED
@given(st.one_of(leaves, st.builds(Call.to, st.sampled_from(INFIX), leaves, leaves)))
def test_any_name_or_string_survives_deparsing(tree):
    assert identical(parse_expression("\n".join(deparse(tree, backtick=True))), tree)


@SEEDED
@given(trees)
def test_deparsed_text_parses_and_keeps_every_leaf(tree):
    def leaves_of(expr):
        if isinstance(expr, Call):
            return [leaf for arg in expr.args for leaf in leaves_of(arg)]
        return deparse(expr)

    parsed = parse_expression("\n".join(deparse(tree, backtick=True)))
    assert leaves_of(without_parentheses(parsed)) == leaves_of(tree)


@SEEDED
@given(
    st.lists(st.sampled_from([*INFIX, *"()[]{},;\n'\"`\\#$_x1", "if", "else", "|>"]), max_size=9)
)
def test_any_text_parses_or_is_a_syntax_error_inside_the_text(tokens):
    text = " ".join(tokens)
    try:
        parse(text)
    except RSyntaxError as error:
        assert 1 <= error.position.line <= text.count("\n") + 1
        assert str(error).endswith("^")


def test_error_shows_file_line_column_and_caret():
    with pytest.raises(RSyntaxError) as raised:
        parse("x <- 1\ny <- f(a b)\n", "model.R")
    assert str(raised.value) == "model.R:2:10: unexpected symbol\n2: y <- f(a b)\n            ^"


@pytest.mark.parametrize(
    ("text", "incomplete"),
    [
        ("f(1,", True),
        ("x +\n", True),
        ("'open", True),
        ("if (a)", True),
        ("f(1))", False),
        ("1 +; 2", False),
    ],
)
def test_tells_unfinished_text_from_wrong_text(text, incomplete):
    with pytest.raises(RSyntaxError) as raised:
        parse(text)
    assert raised.value.incomplete is incomplete


def test_windows_line_ends_change_nothing():
    assert identical(parse_expression("{\r\n 'a\r\nb'\r\n}"), parse_expression("{\n 'a\nb'\n}"))
