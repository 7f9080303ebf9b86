"""`jimmy.check` and `jimmy.cases`. Sympy is the independent primality test."""

import json
import subprocess
import threading

import pytest
import sympy
from sympy.ntheory.primetest import mr

import jimmy


def two_bases(n):
    """Miller-Rabin to the bases 2 and 3, which is first wrong on 1,373,653."""
    return n in (2, 3) or (n > 3 and n % 2 == 1 and mr(n, [2, 3]))


def test_sympy_is_right():
    verdict = jimmy.check(sympy.isprime, count=20_000)
    assert verdict.right, verdict
    assert (verdict.n, verdict.why, verdict.numbers, verdict.proved) == (None, None, 20_000, None)


def test_a_wrong_answer_ends_the_check_and_is_explained():
    asked = []
    verdict = jimmy.check(lambda n: asked.append(n) or two_bases(n))
    assert not verdict and not verdict.right
    assert verdict.n == asked[-1] and two_bases(verdict.n) and not sympy.isprime(verdict.n)
    assert verdict.why in str(verdict) and f"wrong answer on {verdict.n}" in repr(verdict)
    assert jimmy.check(sympy.isprime, "jimmy").n == 341
    assert jimmy.check(jimmy.is_jimmy, "jimmy")


def test_an_exception_is_a_verdict_that_names_the_number():
    verdict = jimmy.check(lambda n: sympy.isprime(n) if n != 49 else 1 // 0)
    assert (verdict.right, verdict.n, verdict.failures[0].fault) == (False, 49, "crash")
    assert isinstance(verdict.error, ZeroDivisionError) and verdict.error.__traceback__
    assert "ZeroDivisionError" in verdict.why and "crash on 49" in str(verdict)


def test_an_exit_is_no_verdict():
    def leave(n):
        raise SystemExit(3)

    with pytest.raises(SystemExit):
        jimmy.check(leave)


def test_the_function_runs_on_the_calling_thread():
    threads = set()
    assert jimmy.check(lambda n: threads.add(threading.get_ident()) or jimmy.is_prime(n), count=99)
    assert threads == {threading.get_ident()}


def test_a_proof_holds_up_to_the_first_failure():
    assert "every number" in jimmy.check(two_bases, max=3000, prove=True).proved
    assert "2, 3" in jimmy.check(two_bases, max=1_373_652, prove=True, bases=[2, 3]).proved
    assert jimmy.check(two_bases, max=1_373_653, prove=True, bases=[2, 3]).n == 1_373_653


def test_all_failures_of_a_list_are_given():
    strong = jimmy.witness([2, 3], 10**7, all=True)
    verdict = jimmy.check(two_bases, cases=[7, *strong, 2**127 - 1], all=True)
    assert [failure.n for failure in verdict.failures] == strong
    assert str(verdict).startswith(f"{len(strong)} failures")


def test_a_check_keeps_to_its_range_and_seed():
    def asked(seed):
        seen = []
        jimmy.check(seen.append, min=2**64, max=2**70, count=50, seed=seed, all=True)
        return seen

    assert asked(1) == asked(1) != asked(2)
    assert all(2**64 <= n <= 2**70 for n in asked(1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seconds": 0}, "positive number of seconds"),
        ({"seconds": float("nan")}, "positive number of seconds"),
        ({"problem": "Prime"}, "jimmy, prime, factorize"),
    ],
)
def test_settings_that_cannot_be_honoured_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        jimmy.check(bool, **options)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--seed 3", {"seed": 3}),
        (
            "--problem prime --min 100 --max 1e9 --count 500 --base 31,73",
            {"problem": "prime", "min": 100, "max": 10**9, "count": 500, "bases": [31, 73]},
        ),
    ],
)
def test_cases_are_the_program_s(flags, options):
    printed = subprocess.check_output(["jimmy", "cases", "--json", *flags.split()])
    assert jimmy.cases(**options) == json.loads(printed)


def test_zero_is_asked_and_an_exception_there_is_only_a_note():
    assert jimmy.check(lambda n: n == 0 or sympy.isprime(n), max=99).n == 0
    verdict = jimmy.check(lambda n: 1 // n >= 0 and sympy.isprime(n), max=99)
    assert verdict and "ZeroDivisionError" in verdict.note and "assumes" in verdict.proved
    assert (verdict.min, verdict.max, verdict.whole_list) == (1, 99, None)


def test_a_slow_function_is_told_how_to_do_the_rest():
    verdict = jimmy.check(jimmy.is_prime, max=10**5, seconds=1e-6)
    assert (verdict.numbers, verdict.whole_list) == (30_000, 10**5)
    assert str(verdict).endswith("count=100000 does it all")


def test_factoring_is_checked():
    assert jimmy.check(
        lambda n: sympy.factorint(n, multiple=True), "factorize", max=10**6, count=300
    )
    assert jimmy.check(sympy.primefactors, "factorize", max=99).n == 4


def test_own_numbers_and_wrong_functions_are_included():
    def wrong(n):
        return n == 1234 or sympy.isprime(n)

    assert sorted(jimmy.cases("prime", max=2000, count=2, include=[77], kill=[wrong])) == [77, 1234]
    with pytest.raises(ValueError, match="no number was found on which is_prime fails"):
        jimmy.cases("prime", max=2000, kill=[jimmy.is_prime])


def test_a_function_that_fails_only_once_is_not_killed(tmp_path):
    asked = set()

    def forgetful(n):
        is_new = n not in asked
        asked.add(n)
        return (n == 1234 and is_new) or sympy.isprime(n)

    with pytest.raises(ValueError, match="forgetful failed on a number once, but passes"):
        jimmy.cases("prime", max=2000, count=50, kill=[forgetful])
    asked.clear()
    with pytest.raises(ValueError, match="forgetful failed on a number once, but passes"):
        jimmy.write_cases(tmp_path / "a", "prime", files=2, max=2000, count=50, kill=[forgetful])
    assert list(tmp_path.iterdir()) == []


def test_a_folder_is_the_program_s(tmp_path):
    jimmy.write_cases(
        tmp_path / "a", "prime", files=2, count=9, max=10**6, yes="1", line="{n} {answer}"
    )
    flags = ["--problem=prime", "--files=2", "--count=9", "--max=1e6", "--yes=1"]
    subprocess.check_call(["jimmy", "cases", *flags, "--line={n} {answer}", "-o", tmp_path / "b"])
    ours, theirs = (
        {it.name: it.read_text() for it in (tmp_path / name).iterdir()} for name in "ab"
    )
    assert ours == theirs and len(ours) == 5
