"""What `progress=` and `checkpoint=` mean."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ._arguments import StrPath

Progress = Callable[[int], object] | type[Any] | None
"""A callable that gets each gain in percent, as a bar's `update` does; or the class `tqdm`."""


@contextmanager
def reporting(progress: Progress) -> Iterator[Callable[[float], None] | None]:
    """Turns the library's fractions into gains that add up to 100."""
    if progress is None:
        yield None
        return
    with ExitStack() as stack:
        update: Callable[[int], object] = progress
        if isinstance(progress, type):
            update = stack.enter_context(progress(total=100)).update
        shown = 0

        def report(done: float) -> None:
            nonlocal shown
            if gain := int(100 * done) - shown:
                shown += gain
                update(gain)

        yield report
        report(1)


def discard(checkpoint: StrPath | None) -> None:
    """Removes a finished job's checkpoint, and not just a link to it."""
    if checkpoint is not None:
        Path(checkpoint).resolve().unlink(missing_ok=True)
