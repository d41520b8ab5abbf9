import gc

from rformula.runtime.interpreter import Interpreter
from rformula.tidy.mask import Mask


def test_a_verb_lets_go_of_its_columns_without_the_collector():
    session = Interpreter()
    gc.collect()
    gc.disable()
    try:
        code = (
            "dplyr::summarise(dplyr::group_by(mtcars, cyl), m = mean(mpg), q = quantile(wt, 0.3))"
        )
        session.run(code, echo_values=False)
        assert not [item for item in gc.get_objects() if type(item) is Mask and item.ctx is session]
    finally:
        gc.enable()
