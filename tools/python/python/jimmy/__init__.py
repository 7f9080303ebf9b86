"""Jimmy numbers: the deck sizes N that N - 1 perfect shuffles restore (UVa 10710).

They are 1, the primes and the odd base-2 Fermat pseudoprimes. Ranges include both ends. Long
calls use every core, release the GIL, and stop on Ctrl-C.
"""

from . import _native, mousetrap
from ._check import Failure, Verdict, cases, check, write_cases
from ._long_calls import Progress
from ._make_test import ProvedTest, make_test
from ._numbers import Explanation, Kind, chain, explain, factors, is_jimmy, is_prime, passes
from ._oeis import OeisSequence, OeisTerms, oeis
from ._ranges import count, nth, numbers, prev
from ._ranges import next as next
from ._searches import filter as filter
from ._searches import pseudoprimes, witness
from ._shuffles import Deck, decks, order, position, route, shuffle
from ._table import Diff, Info, Table, generate

__version__: str = _native.VERSION

# Without `filter` and `next`, so that `from jimmy import *` hides no built-in function.
__all__ = [
    "Deck",
    "Diff",
    "Explanation",
    "Failure",
    "Info",
    "Kind",
    "OeisSequence",
    "OeisTerms",
    "Progress",
    "ProvedTest",
    "Table",
    "Verdict",
    "cases",
    "chain",
    "check",
    "count",
    "decks",
    "explain",
    "factors",
    "generate",
    "is_jimmy",
    "is_prime",
    "make_test",
    "mousetrap",
    "nth",
    "numbers",
    "oeis",
    "order",
    "passes",
    "position",
    "prev",
    "pseudoprimes",
    "route",
    "shuffle",
    "witness",
    "write_cases",
]
