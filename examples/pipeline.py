"""R's models inside scikit-learn: impute, tune a pruned tree, and compare it with lm."""

from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import Pipeline

import rformula as rf

air = rf.evaluate("airquality").dropna(subset="Ozone")
X, y = air.drop(columns="Ozone"), air["Ozone"]
folds = KFold(5, shuffle=True, random_state=0)


def imputed(spec: str) -> Pipeline:
    # Pandas output keeps the column names, which formulas need.
    imputer = SimpleImputer().set_output(transform="pandas")
    return Pipeline([("impute", imputer), ("model", rf.Regressor(spec, seed=1234))])


search = GridSearchCV(imputed("rpartXse()"), {"model__se": [0, 0.5, 1]}, cv=folds).fit(X, y)
print(f"Tree with {search.best_params_}: R-squared {search.best_score_:.2f}")

linear = imputed("lm(Ozone ~ Solar.R + poly(Wind, 2) + Temp)")
print(f"Linear model: R-squared {cross_val_score(linear, X, y, cv=folds).mean():.2f}")

print(search.best_estimator_["model"].fit_.printcp())
