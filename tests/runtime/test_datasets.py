from rformula.runtime import registry
from rformula.runtime.datasets import dataset_objects, has_lazy_data
from rformula.values.frames import is_frame, row_count


def test_every_set_loads_and_each_frame_is_rectangular():
    exports = [x for package in registry.packages().values() for x in package.values()]
    sets = [export.load() for export in exports if export.kind == "dataset"]
    frames = [value for value in sets if is_frame(value)]
    assert len(frames) > 90
    for frame in frames:
        assert {row_count(column) for column in frame.data} == {row_count(frame)}


def test_one_name_can_load_several_objects():
    assert dataset_objects("datasets", "beavers") == ["beaver1", "beaver2"]
    assert dataset_objects("MASS", "Boston") == ["Boston"]


def test_attaching_caret_does_not_mask_cars(run_r):
    assert not has_lazy_data("caret")
    assert run_r("library(caret); dim(cars); data(cars); dim(cars)") == "[1] 50  2\n[1] 804  18\n"


def test_a_formula_among_the_attributes_survives(run_r):
    assert run_r("deparse(attr(CO2, 'formula'))") == '[1] "uptake ~ conc | Plant"\n'
