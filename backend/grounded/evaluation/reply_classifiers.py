"""Fits the classifiers that tell what a reply says to everyone. Run it as a module after changing their examples."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from grounded.app.settings import load_settings
from grounded.app.wiring import local_models
from grounded.core.resources import EVAL_CASES
from grounded.core.shares import Share
from grounded.desk import PHRASES, SENTENCES, SHIPPED_CLASSIFIERS, TextClassifier, TextModels
from grounded.platform.models.types import Floats

EXAMPLES = EVAL_CASES / "replies"
REGULARISATION = 0.03
FOLDS = 5


def fitted(classifier: TextClassifier, models: TextModels) -> Floats:
    """A column of weights for each label. Prints how many examples of each are told right when they are held out."""
    examples = [(EXAMPLES / f"{label}.txt").read_text(encoding="utf-8").splitlines() for label in classifier.labels]
    inputs = classifier.inputs([text for texts in examples for text in texts], models)
    labels = np.repeat(range(len(examples)), list(map(len, examples)))
    model = LogisticRegression(alpha=REGULARISATION, fit_intercept=False, max_iter=1000)
    told = cross_val_predict(model, inputs, labels, cv=StratifiedKFold(FOLDS, shuffle=True, random_state=0))
    for number, label in enumerate(classifier.labels):
        print(f"{classifier.key(models)}, {label}: {Share.of(map(bool, told[labels == number] == number))}")
    weights = model.fit(inputs, labels).coef_
    # For two labels scikit-learn keeps only the second one's row.
    columns: Floats = np.vstack([np.zeros_like(weights), weights])[-len(examples) :].T.astype(np.float16)
    return columns


def main() -> None:
    local = local_models(load_settings())
    choices = TextModels(local.embedder, local.entailment).and_fewer()
    arrays: dict[str, Any] = {
        classifier.key(models): fitted(classifier, models)
        for classifier in (SENTENCES, PHRASES)
        for models in choices
        if classifier.hypothesis or not models.entailment
    }
    np.savez_compressed(SHIPPED_CLASSIFIERS, **arrays)


if __name__ == "__main__":
    main()
