"""Answers the input of `jimmy check --problem prime` with one of the written tests.

The argument is the test's number, I, and the test is the function isPrimeI of the file codeI.
"""

import runpy
import sys

is_prime = runpy.run_path(f"code{sys.argv[1]}")[f"isPrime{sys.argv[1]}"]
numbers = sys.stdin.read().split()[1:]
print("\n".join("Yes" if is_prime(int(n)) else "No" for n in numbers))
