"""The nearest thing that we have to one that we lack."""

import difflib
from collections.abc import Container, Iterable

from rformula.runtime import registry

_FUNCTIONS = {
    "rpart": "tree ctree C5.0 J48 M5P cubist",
    "printcp": "cv.tree",
    "prune": "prune.tree prune.misclass",
    "rpart.plot": "fancyRpartPlot",
    "randomForest": "ranger cforest bagging",
    "xgboost": "gbm lightgbm ada",
    "svm": "ksvm",
    "knn": "kknn",
    "naiveBayes": "NaiveBayes naive_bayes",
    "lm": "ols",
    "glm": "lrm",
    "loess": "gam",
    "step": "ols_step_both_p",
    "prcomp": "PCA pcr",
    "read.csv": "fread read_excel read.xlsx read_xlsx read.spss read_sav read.dta",
    "write.csv": "fwrite write.xlsx write_xlsx",
    "table": "CrossTable tabyl",
    "summary": "skim stargazer",
    "pairs": "corrgram chart.Correlation",
    "vis_miss": "missmap aggr",
    "mice": "amelia missForest",
    "createDataPartition": "initial_split",
    "summarise": "ddply",
    "kable": "kbl xtable datatable pander",
}
_PACKAGES = {
    "rpart": "tree party partykit C50 RWeka Cubist",
    "rpart.plot": "rattle",
    "randomForest": "ranger ipred",
    "xgboost": "gbm lightgbm",
    "e1071": "kernlab klaR naivebayes moments",
    "class": "kknn FNN",
    "dplyr": "plyr data.table",
    "readr": "readxl xlsx openxlsx",
    "ggplot2": "lattice",
    "mice": "Amelia missForest VIM",
    "caret": "tidymodels rsample recipes mlr",
    "Metrics": "MLmetrics",
    "ISLR": "ISLR2",
}


def spelling_advice(name: str, known: Iterable[str], ending: str = "") -> str | None:
    """The name that this may be a slip for."""
    by_lower_case = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name.lower(), by_lower_case, 1, 0.85)
    return f"did you mean {by_lower_case[close[0]]}{ending}?" if close else None


def _offered(name: str, table: dict[str, str], ours: Container[str]) -> str | None:
    found = (offer for offer, lacking in table.items() if name in lacking.split() and offer in ours)
    return next(found, None)


def function_advice(name: str) -> str | None:
    offered = _offered(name, _FUNCTIONS, registry.functions())
    return offered and f"the nearest is {offered}()"


def package_advice(name: str) -> str | None:
    offered = _offered(name, _PACKAGES, registry.packages())
    return f"the nearest is {offered}" if offered else spelling_advice(name, registry.packages())
