import os
import signal
import sys

import pytest

import rformula as rf

distributed = pytest.importorskip("distributed")

EXPERIMENT = """
invisible(capture.output(results <- performanceEstimation(
  PredTask(Fertility ~ ., swiss),
  c(Workflow(learner = "lm", pre = "scale", post = "onlyPos"),
    workflowVariants(learner = "randomForest", learner.pars = list(ntree = c(100, 300)))),
  EstimationTask("mse", CV(nReps = 8, nFolds = 5)))))
results2table(results)$Score
"""


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, silence_logs=50,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):  # fmt: skip
        yield client


class DieOnce(distributed.WorkerPlugin):
    """Kills the first worker to start its third job."""

    def __init__(self, marker):
        self.marker, self.started = marker, 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 3:
            try:
                self.marker.touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def test_results_are_identical_even_if_a_worker_is_killed(client, tmp_path):
    import cloudpickle

    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    local = rf.evaluate(EXPERIMENT).tolist()
    client.register_plugin(DieOnce(tmp_path / "killed"), name="die")
    assert rf.Session(cluster=client).evaluate(EXPERIMENT).tolist() == local
    assert (tmp_path / "killed").exists()


def test_an_address_serves_and_errors_and_warnings_come_back(client):
    session = rf.Session(cluster=client.scheduler.address)
    with pytest.raises(rf.RError, match=r"task 'mtcars.am', workflow 'rpartXse', repetition 1"):
        session.run(
            'cvEstimates(Workflow(learner = "rpartXse", learner.pars = list(se = -1)),'
            "PredTask(am ~ wt, mtcars), EstimationTask())"
        )
    with pytest.warns(rf.RWarning, match="five or fewer"):
        session.run(
            'cvEstimates(Workflow(learner = "randomForest"), PredTask(am ~ wt, mtcars),'
            "EstimationTask(method = CV(nFolds = 2)))"
        )
