"""Times the written test beside SymPy's, and prints the median nanoseconds of a call to each."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

# Otherwise SymPy would hand the work to FLINT or GMP, if it found them.
os.environ["SYMPY_GROUND_TYPES"] = "python"

import sympy
from written import is_prime

numbers = [int(word) for word in Path(sys.argv[1]).read_text().split()]


def timed(test: Callable[[int], bool]) -> tuple[list[bool], float]:
    times: list[float] = []
    for _ in range(5):
        began = time.process_time_ns()
        answers = [test(n) for n in numbers]
        times.append((time.process_time_ns() - began) / len(numbers))
    return answers, statistics.median(times)


our_answers, ours = timed(is_prime)
their_answers, theirs = timed(sympy.isprime)
if our_answers != their_answers:
    sys.exit("the answers differ")
print(json.dumps([ours, theirs]))
