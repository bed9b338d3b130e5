"""Drag an outlier and change the cost: a playground with only those two controls."""

import numpy as np

from svm_teach.datasets import blobs
from svm_teach.widgets.playground import Playground


class OutlierLab(Playground):
    def __init__(self) -> None:
        X, y = blobs(40, seed=2, noise=0.4)
        super().__init__(np.vstack([X, [-0.9, 0.5]]), np.append(y, 1).astype(int), kernel="linear")
        self.canvas.title = "Outlier lab"
        self.box.children[1].children = [self.controls[name] for name in ("cost", "hard", "reset")]
        self.act(lambda: setattr(self, "selected", len(X)))
        self.finish()
