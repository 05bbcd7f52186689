"""The few steps of a project that differ between a label of classes and a quantity."""

from typing import Any

import numpy as np
import pandas as pd

from ..models import KNNClassifier, KNNRegressor
from ..translation import _

FEWEST_ROWS = 10


class Classes:
    """The error is the share of the rows that are wrong."""

    def summary(self, y: pd.Series) -> pd.Series:
        return y.value_counts()

    def baseline(self, y: pd.Series) -> Any:
        return y.value_counts().idxmax()

    def model(self, k: int = 1, scale: str | None = None) -> KNNClassifier:
        return KNNClassifier(k, scale=scale, ties="label")

    def validated_errors(self, curve: pd.DataFrame) -> pd.Series:
        return 1 - curve["mean"]

    def error(self, truth: pd.Series, predicted: Any) -> str:
        return _("{share:.1%} wrong", share=np.mean(truth != predicted))

    def by_part(self, truth: pd.Series, predicted: Any) -> pd.DataFrame:
        return (truth == predicted).groupby(truth).agg(rows="size", recall="mean").round(2)

    def plot(self, truth: pd.Series, predicted: Any, ax: Any) -> None:
        from ..plots.charts import plot_confusion

        plot_confusion(truth, predicted, ax=ax)
        title = _("Off the diagonal: {count} of {rows} test rows")
        ax.set_title(title.format(count=(truth != predicted).sum(), rows=len(truth)))


class Quantity:
    """The error is the mean absolute error."""

    def summary(self, y: pd.Series) -> pd.Series:
        return y.describe().round(2)

    def baseline(self, y: pd.Series) -> Any:
        return y.mean()

    def model(self, k: int = 1, scale: str | None = None) -> KNNRegressor:
        return KNNRegressor(k, scale=scale)

    def validated_errors(self, curve: pd.DataFrame) -> pd.Series:
        return curve["mean_absolute_error"]

    def error(self, truth: pd.Series, predicted: Any) -> str:
        miss = np.abs(truth - predicted).mean()
        shown = f"{miss:,.2f}" if miss >= 1 else f"{miss:.3g}"
        return _("misses by {miss} on average", miss=shown)

    def by_part(self, truth: pd.Series, predicted: Any) -> pd.DataFrame:
        thirds = pd.qcut(truth.rank(method="first"), 3, labels=[_("low"), _("middle"), _("high")])
        misses = (truth - predicted).abs().groupby(thirds, observed=True)
        return misses.agg(rows="size", mean_miss="mean")

    def plot(self, truth: pd.Series, predicted: Any, ax: Any) -> None:
        ax.scatter(predicted, truth, alpha=0.6)
        ax.axline((truth.mean(), truth.mean()), slope=1, color="0.4", linestyle="--")
        ax.set(xlabel=_("predicted"), ylabel=_("true"))
        ax.set_title(_("Rows on the dashed line are exactly right"))
        ax.locator_params(nbins=5)


def task_for(y: pd.Series, is_quantity: bool | None = None) -> Classes | Quantity:
    """The baseline, model and error that suit these labels. If they are numbers, you must say.

    >>> task_for(load("iris")[1]).model(k=3).k
    3
    """
    if len(y) < FEWEST_ROWS:
        problem = _("Only {rows} rows have a label. Choosing and testing need at least {fewest}.")
        raise ValueError(problem.format(rows=len(y), fewest=FEWEST_ROWS))
    if y.nunique() == 1:
        raise ValueError(_("Every row has the same label, so there is nothing to learn."))
    if pd.api.types.is_numeric_dtype(y) and is_quantity not in (True, False):
        raise ValueError(_("This label is a number. Set is_quantity to True or False."))
    if is_quantity and not pd.api.types.is_numeric_dtype(y):
        raise ValueError(_("This label is text, so set is_quantity to False."))
    return Quantity() if is_quantity else Classes()
