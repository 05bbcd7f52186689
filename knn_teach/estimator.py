"""What scikit-learn's pipelines and searches need in order to copy and configure a model."""

from dataclasses import fields
from typing import Any, ClassVar, Self

from .translation import _
from .validation import check_choice


class Estimator:
    """Each subclass is a dataclass of its settings."""

    _estimator_type: ClassVar[str | None] = None  # or "classifier" or "regressor"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name.

        >>> KNNRegressor(k=3).get_params()
        {'k': 3, 'metric': 'euclidean', 'weights': 'uniform', 'scale': None}
        """
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def set_params(self, **settings: Any) -> Self:
        """Change settings by name, and return the model.

        >>> KNNRegressor(k=3).set_params(k=7).k
        7
        """
        for name, value in settings.items():
            check_choice(_("A setting"), name, self.get_params())
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        kind = self._estimator_type
        return utils.Tags(
            kind,
            utils.TargetTags(required=kind is not None),
            classifier_tags=utils.ClassifierTags() if kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            input_tags=utils.InputTags(sparse=True),
        )
