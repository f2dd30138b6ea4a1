"""Small data whose right answers can be counted by eye, and a stand-in for a tensor."""

import numpy as np

# At 0.5: TP, FP, FN and TN are 2, 1, 1 and 1.
Y, S = np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.9, 0.4, 0.6, 0.8])
COUNTS = (2, 1, 1, 1)
# The accuracy is 0.8.
Y3 = np.array([0, 1, 2, 2, 1])
P3 = np.array([[7, 2, 1], [1, 8, 1], [2, 2, 6], [5, 2, 3], [2, 5, 3]]) / 10


def accuracy(evaluation):
    return evaluation.metrics("accuracy").item()


class Tensor:
    """Like PyTorch's: it hashes by identity, and keeps NumPy out while it has a gradient."""

    def __init__(self, values, requires_grad=True):
        self._values, self._requires_grad = np.asarray(values), requires_grad
        self.shape, self.ndim = self._values.shape, self._values.ndim

    def detach(self):
        return Tensor(self._values, requires_grad=False)

    def __len__(self):
        return len(self._values)

    def __array__(self, dtype=None, copy=None):
        if self._requires_grad:
            raise RuntimeError("The tensor requires a gradient.")
        return self._values
