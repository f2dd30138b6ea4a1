"""Arrays and tensors of any framework as NumPy, known by what they can do and not by import."""

from typing import Any

import numpy as np

from ..._core.counts import Numbers

# Above this, a 64-bit float cannot hold every whole number.
LARGEST_EXACT_INTEGER = 2**53


def is_array(value: object) -> bool:
    """Whether this is an array or a tensor, even one that holds a single number."""
    if isinstance(value, np.generic):
        return False
    return any(hasattr(value, name) for name in ("__array__", "tolist", "toarray", "item"))


def as_array(values: Any) -> Numbers:
    # PyTorch keeps a tensor from NumPy while it has a gradient or is on a GPU, and SciPy's sparse
    # matrices would become one object.
    for method in ("detach", "cpu", "toarray"):
        if hasattr(values, method):
            values = getattr(values, method)()
    if "bfloat16" in str(getattr(values, "dtype", "")):
        # NumPy has no such type. Its float32 holds every value of it.
        return np.array(values.tolist(), dtype=np.float32)
    if is_array(values) and not hasattr(values, "__array__"):
        values = values.tolist() if hasattr(values, "tolist") else values.item()
    array: Numbers = np.asanyarray(values)
    return array


def plain_cell(cell: Any) -> Any:
    """Unwrap a tensor. One that holds a single number hashes by identity, so is no label."""
    if hasattr(cell, "as_py"):
        return cell.as_py()
    return as_array(cell)[()] if is_array(cell) else cell


def holds_several(cell: object) -> bool:
    return isinstance(cell, list | tuple | range) or (is_array(cell) and as_array(cell).ndim > 0)
