"""Sequences of the On-Line Encyclopedia of Integer Sequences, by their A-numbers."""

from dataclasses import dataclass
from typing import SupportsIndex, overload

from . import _native
from ._arguments import maybe_whole
from ._long_calls import Checkpoint, Progress, reporting


@dataclass(frozen=True)
class OeisSequence:
    """A sequence that `oeis` can compute."""

    id: str
    """The A-number, such as "A001567"."""
    name: str
    offset: int
    """The index of the first term, as the OEIS has it."""
    terms_in_a_minute: int
    """About how many terms two cores compute in a minute."""
    reach: int
    """The most terms that can be asked for."""
    note: str | None
    """What a reader of the OEIS's entry should know, such as that a published term differs."""


class OeisTerms(list[int]):
    """The first terms of a sequence, as a list. Item 0 is the term a(`sequence.offset`)."""

    sequence: OeisSequence
    confirmed: int
    """How many terms, from the first, a second method has confirmed."""
    confirmation: str | None
    """Which terms were confirmed and how, in words. It is None without `confirm=True`."""
    _heading: str

    def bfile(self) -> str:
        """The text that `jimmy oeis` prints for these terms."""
        lines = "".join(f"{n} {term}\n" for n, term in enumerate(self, self.sequence.offset))
        ending = "" if self.confirmation is None else f"# {self.confirmation}\n"
        return self._heading + lines + ending


@overload
def oeis() -> list[OeisSequence]: ...
@overload
def oeis(
    sequence: str,
    terms: SupportsIndex | None = ...,
    *,
    confirm: bool = ...,
    checkpoint: Checkpoint = ...,
    progress: Progress = ...,
) -> OeisTerms: ...
def oeis(
    sequence: str | None = None,
    terms: SupportsIndex | None = None,
    *,
    confirm: bool = False,
    checkpoint: Checkpoint = None,
    progress: Progress = None,
) -> list[OeisSequence] | OeisTerms:
    """The first `terms` terms of the sequence with this A-number, such as "A007710".

    With no argument, it lists the sequences. By default there are as many terms as take about a
    minute, but at most 10,000. Terms that are out of reach raise ValueError at once.

    `confirm=True` also computes the terms by a second method, as far as that reaches. If the two
    disagree, it raises RuntimeError.

    A long call saves its progress, and the same call resumes it. `checkpoint` chooses the file,
    and `checkpoint=False` saves nothing.
    """
    if sequence is None:
        if confirm or any(given is not None for given in (terms, checkpoint, progress)):
            raise TypeError("give a sequence, such as 'A007710'; oeis() alone lists them")
        return [OeisSequence(**fields) for fields in _native.sequences()]
    with reporting(progress) as report:
        fields = _native.oeis(sequence, maybe_whole("terms", terms), confirm, checkpoint, report)
    found = OeisTerms(fields["values"])
    found.sequence = OeisSequence(**fields["sequence"])
    found.confirmed = fields["confirmed"]
    found.confirmation = fields["confirmation"]
    found._heading = fields["heading"]
    return found
