"""The pictures behind the boxes, loaded one at a time and scaled down."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from ..._core.messages import listed
from ..._data.columns.arrays import as_array, is_array
from ..._data.notices import warn

# A folder, a mapping, a function or None.
Images: TypeAlias = Any

_LONGEST_SIDE = 800
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".JPG", ".JPEG", ".PNG")


class Photo(NamedTuple):
    """A small JPEG as a data address, and the size of the image that it was made from."""

    address: str
    width: int
    height: int


class _Function:
    """A function that copies keep and pickles do not, as few functions can be pickled."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        warn("images is a function, which a pickle leaves out. Its boxes will be drawn on blanks.")
        return type(None), ()


def read_images(given: Any, keys_in_order: Sequence[Any] | None, keys: Sequence[Any]) -> Images:
    """Take the images' keys, and the order that the truth lists them in if it is a list."""
    if given is None or isinstance(given, Mapping):
        return given
    if isinstance(given, str | PathLike):
        if not Path(given).is_dir():
            raise ValueError(f"images is {str(given)!r}, which is not a folder. Check the path.")
        return str(Path(given).resolve())
    if isinstance(given, list | tuple):
        if keys_in_order is not None and len(keys_in_order) == len(given):
            return dict(zip(keys_in_order, given, strict=True))
        if all(key in range(len(given)) for key in keys):
            return dict(enumerate(given))
        raise ValueError(
            f"images is a list of {len(given):,}, which cannot be paired with the {len(keys):,} "
            f"images of truth: {listed(keys, limit=3)}. Pass a dict with those as its keys."
        )
    if callable(given):
        return _Function(given)
    raise TypeError(
        f"images is a {type(given).__name__}. Pass a folder, a dict by image, or a function that "
        "takes an image's id."
    )


def load_photo(
    images: Images, image: Any, file_name: str | None, shape: tuple[float, float] | None
) -> Photo:
    """Raise whatever stands in the way, for the view to say beside a blank.

    `shape` is the width and the height that the boxes were drawn at, if it is known.
    """
    # Imported here, so that scripts which draw nothing never load it.
    from PIL import Image

    source = _find(images, image, file_name)
    if isinstance(source, Image.Image):
        return _scaled_down(_upright(source, shape))
    if is_array(source):
        return _scaled_down(Image.fromarray(_as_bytes(as_array(source))))
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as opened:
        return _scaled_down(_upright(opened, shape))


def _find(images: Images, image: Any, file_name: str | None) -> Any:
    if isinstance(images, _Function):
        found = images.function(image)
    elif isinstance(images, Mapping):
        found = images.get(image if image in images else file_name)
    else:
        found = _in_folder(Path(images), file_name or str(image))
    if found is None:
        raise LookupError("it is not among the images")
    return found


def _in_folder(folder: Path, name: str) -> Path | None:
    for suffix in ("", *_SUFFIXES):
        path = (folder / f"{name}{suffix}").resolve()
        if not path.is_relative_to(folder):
            raise LookupError("its name leads outside the folder")
        if path.is_file():
            return path
    return None


def _upright(picture: Any, shape: tuple[float, float] | None) -> Any:
    """Give a copy that is turned as its camera says, as labelling tools and detectors see it."""
    from PIL import Image, ImageOps

    turned = ImageOps.exif_transpose(picture)
    # Some older tools draw on the pixels as they are stored, and record that size.
    if turned.size != picture.size and picture.size == shape:
        turned = picture.copy()
    # Pillow would clip the values of a 16-bit or a float image to 255, which leaves it blank.
    is_deep = turned.mode.startswith(("I", "F"))
    return Image.fromarray(_as_bytes(np.asarray(turned))) if is_deep else turned


def _as_bytes(pixels: Any) -> Any:
    """Take a tensor's channels from the front, and scale other numbers than bytes to 0 to 255."""
    if pixels.ndim == 3 and pixels.shape[0] in (1, 3, 4) and pixels.shape[2] not in (1, 3, 4):
        pixels = np.moveaxis(pixels, 0, -1)
    if pixels.dtype != np.uint8:
        pixels = np.nan_to_num(pixels.astype(float), posinf=0, neginf=0)
        lowest, highest = min(pixels.min(), 0), max(pixels.max(), 1)
        pixels = (255 * (pixels - lowest) / (highest - lowest)).astype(np.uint8)
    return pixels[:, :, 0] if pixels.shape[2:] == (1,) else pixels


def _scaled_down(picture: Any) -> Photo:
    width, height = picture.size
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=80)
    encoded = base64.b64encode(buffer.getvalue()).decode()
    return Photo(f"data:image/jpeg;base64,{encoded}", width, height)
