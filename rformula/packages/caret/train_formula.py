"""``train`` by a formula."""

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.formula.terms_object import terms_object
from rformula.models.features import dummy_columns
from rformula.models.linear.fit import contrast_choices
from rformula.packages.caret.preprocessing import frame_of
from rformula.resampling.training.grids import OUTCOME
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import NULL, Call, Character, Integer, List, Promise, Record, RError, RValue
from rformula.values.frames import with_columns
from rformula.values.language import symbols_in
from rformula.values.list_fields import Fields


@r_function("train.formula")
def train_formula(
    interpreter: Interpreter,
    site: CallSite,
    form: Call,
    data: RValue,
    *,
    dots: LazyDots,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    contrasts: RValue = NULL,
) -> RValue:
    """Factors become dummy columns before the method sees them."""
    source = frame_of(interpreter, data)
    rows = {
        name: given.expr for name, given in {"weights": weights, "subset": subset}.items() if given
    }
    frame = model_frame(interpreter, form, source, rows, na_action or "na.fail")
    if frame.response is None or not frame.size:
        raise RError(
            "Every row has at least one missing value were found"
            if frame.response
            else "the formula needs a response"
        )
    coding = learn_coding(interpreter, frame, contrast_choices(interpreter, contrasts))
    x = dummy_columns(frame, coding)
    args = [
        x.with_attr("assign", Integer.of(coding.assign)),
        frame.response,
        frame.columns.get("(weights)", NULL),
        *dots,
    ]
    default = interpreter.find_function("caret::train.default", site.env)
    result = interpreter.apply(
        default, site.call, args, ("x", "y", "weights", *dots.names), site.env
    )
    assert isinstance(result, Record)
    fields, response = result.fields, set(symbols_in(form.args[0]))
    fields["call"] = renamed_call(site, "train.formula")
    if fields["trainingData"] is not NULL:
        used = dict.fromkeys(symbols_in(frame.terms.formula))
        if absent := [name for name in used if source.get(name) is None]:
            raise RError("undefined columns selected", hint=f"The data lacks '{absent[0]}'.")
        kept = [(OUTCOME if name in response else name, Fields(source)[name]) for name in used]
        fields["trainingData"] = with_columns(source, kept)
    fields |= {"terms": terms_object(frame.terms), "coefnames": Character.of(x.names or ())}
    fields |= {"contrasts": List.named(coding.contrasts)} if coding.contrasts else {}
    fields["xlevels"] = List.named(
        {name: Character.of(some) for name, some in frame.levels.items()}
    )
    fields |= {"na.action": frame.omitted} if frame.omitted else {}
    return Record(None, fields, ["train", "train.formula"])
