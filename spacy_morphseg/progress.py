"""Progress bars for long steps."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def progress(label: str, items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    from tqdm import tqdm  # Loading a pipeline has no use for it.

    # The delay keeps quick steps quiet. With disable=None, only a terminal gets bars.
    options = {"delay": 2} | options
    return tqdm(items, desc=label, mininterval=1, leave=False, disable=None, **options)
