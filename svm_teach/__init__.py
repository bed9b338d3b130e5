"""Support vector machines that can be read, watched and checked."""

from svm_teach.estimators import SVMClassifier, SVMNoveltyDetector, SVMRegressor

__all__ = ["SVMClassifier", "SVMNoveltyDetector", "SVMRegressor"]
