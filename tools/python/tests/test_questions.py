import dataclasses
import doctest
import json
import math
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sympy
from sympy.ntheory import primetest

import jimmy
from jimmy import mousetrap


def test_the_manual_prints_what_it_shows(tmp_path, monkeypatch):
    page = Path(__file__).parents[3] / "docs" / "python.md"
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert (failed, attempted > 10) == (0, True)


def test_each_reason_is_explained():
    reasons = [jimmy.explain(n).reason for n in (1, 2, 561, 54, 9)]
    assert reasons == ["one", "prime", "pseudoprime", "even", "residue"]
    assert jimmy.explain(9) == jimmy.Explanation(9, False, "residue", [], 4, [3, 3], 6)
    assert jimmy.explain(9).why == "2^8 mod 9 is 4, not 1"
    assert jimmy.explain(561).kinds == ["fermat", "euler-jacobi", "carmichael"]


@pytest.mark.parametrize(
    ("field", "written", "expected"),
    [("unsplit", [str(2**67 - 1)], (2**67 - 1,)), ("unproved", str(2**89 - 1), 2**89 - 1)],
)
def test_an_explanation_shows_what_was_given_up(monkeypatch, field, written, expected):
    # The factoring gives up so rarely that this test edits the library's reply instead.
    n = 2**100
    complete = jimmy.explain(n)
    text, why = jimmy._native.explain(n)
    edited = json.dumps(json.loads(text) | {field: written})
    monkeypatch.setattr(jimmy._native, "explain", lambda _n: (edited, why))
    found = jimmy.explain(n)
    assert found != complete
    assert f"{field}={expected}" in repr(found)
    assert dataclasses.asdict(found)[field] == expected


def test_pseudoprimes_are_the_composites_that_pass():
    composites = [n for n in range(4, 5000) if any(n % d == 0 for d in range(2, min(n, 71)))]
    found = jimmy.pseudoprimes(6, 4525, bases=[7])
    assert found.dtype == np.uint64
    assert found.tolist() == [n for n in composites if n <= 4525 and pow(7, n - 1, n) == 1]
    kinds = ("fermat", "euler-jacobi", "strong", "carmichael")
    assert [len(jimmy.pseudoprimes(1, 10**6, kind=kind)) for kind in kinds] == [245, 114, 46, 43]


def test_the_lucas_kinds_have_no_default_base():
    kinds = ("lucas", "strong-lucas", "extra-strong-lucas", "fibonacci", "bpsw")
    counts = [len(jimmy.pseudoprimes(1, 10**6, kind=kind)) for kind in kinds]
    assert counts == [219, 58, 42, 155, 0]
    assert jimmy.pseudoprimes(1, 10**6, bases=[2], kind="strong-lucas").size == 0
    assert jimmy.filter(range(6000), kind="strong-lucas") == [5459, 5777]


def test_a_filter_takes_128_bits():
    assert jimmy.filter([2**127 - 1, 2**101 - 1, 9, 341]) == [2**101 - 1, 341]
    with pytest.raises(OverflowError, match="128"):
        jimmy.filter([2**128])


def test_a_witness_set_fails_where_it_is_known_to():
    assert jimmy.witness([31, 73]) == 9_080_191
    assert jimmy.witness(np.array([2, 3]), stop=1_373_653) == 1_373_653
    assert jimmy.witness({2, 3}, stop=1_373_652) is None


def test_every_failure_of_a_set_is_listed():
    strong = jimmy.pseudoprimes(10**8, bases=[2, 3], kind="strong").tolist()
    assert jimmy.witness([2, 3], 10**8, all=True) == strong
    assert (len(strong), jimmy.witness([2, 3], 1000, all=True)) == (21, [])


def test_a_search_takes_the_first_few_or_the_odd_ones():
    assert jimmy.pseudoprimes(2**64 - 1, kind="strong-lucas", first=2).tolist() == [5459, 5777]
    assert jimmy.pseudoprimes(300, bases=[3]).tolist() == [91, 121, 286]
    assert jimmy.pseudoprimes(300, bases=[3], odd=True).tolist() == [91, 121]
    assert jimmy.filter([286, 91], [3], odd=True) == [91]


@pytest.mark.parametrize("n", [1, 2, 2047, 2**64 - 1, 2**64 + 1, 2**101 - 1, 2**127 - 1, 3**80])
def test_one_number_agrees_with_sympy_and_pow(n):
    factors, found = jimmy.factors(n), jimmy.explain(n)
    assert factors == sorted(factors) == found.factors
    assert math.prod(factors) == n and all(map(sympy.isprime, factors))
    assert jimmy.is_prime(n) == sympy.isprime(n)
    assert jimmy.is_jimmy(n) == found.is_jimmy == (n < 3 or pow(2, n - 1, n) == 1)
    if n > 2:
        assert pow(2, found.order, n) == 1
        assert jimmy.chain(n, 5)[-1] == pow(5, n - 1, n)
        assert jimmy.passes(n, kind="strong-lucas") == primetest.is_strong_lucas_prp(n)
        assert jimmy.passes(n, [2], "strong") == primetest.mr(n, [2])


@pytest.mark.parametrize("only", [None, "primes", "pseudoprimes", "full-period"])
def test_ranges_agree_with_their_definitions_with_a_table_and_without(table, only):
    wanted = {
        None: lambda n: n < 3 or pow(2, n - 1, n) == 1,
        "primes": sympy.isprime,
        "pseudoprimes": lambda n: n > 2 and pow(2, n - 1, n) == 1 and not sympy.isprime(n),
        "full-period": lambda n: n > 2 and n % 2 == 1 and sympy.n_order(2, n) == n - 1,
    }[only]
    expected = [n for n in range(1, 2001) if wanted(n)]
    for source in (None, table):
        assert jimmy.numbers(2000, only=only, table=source).tolist() == expected
        assert jimmy.count(expected[1], expected[4], only=only, table=source) == 4
        assert jimmy.next(expected[2], only=only, table=source) == expected[3]
        assert jimmy.prev(expected[2], only=only, table=source) == expected[1]
        assert jimmy.prev(expected[0], only=only, table=source) is None
    assert jimmy.nth(5, only=only, table=table) == expected[4]


def test_a_made_test_is_the_program_s_and_runs(tmp_path):
    made = jimmy.make_test(10**6, tests=2, bytes=16, language="python")
    command = "jimmy make-test --max 1e6 --tests 2 --bytes 16 --language python"
    assert str(made) == subprocess.check_output(command.split(), text=True)
    assert (made.max, made.tests <= 2, made.table_bytes <= 16) == (10**6, True, True)

    (tmp_path / "list").write_text("\n".join(map(str, jimmy.pseudoprimes(10**6))))
    listed = jimmy.make_test(10**6, list=tmp_path / "list", language="python")
    assert "245 numbers" in listed.code
    for code in (made.code, listed.code):
        exec(code, scope := {})
        assert jimmy.check(scope["is_prime"], max=10**6, count=3000)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: jimmy.is_jimmy(-1), ValueError, "n must not be negative"),
        (lambda: jimmy.is_jimmy(2**128), OverflowError, "at most"),
        (lambda: jimmy.is_jimmy(341.0), TypeError, "not float"),
        (lambda: jimmy.explain(0), ValueError, "not 0"),
        (lambda: jimmy.pseudoprimes(9, 8), ValueError, "past stop"),
        (lambda: jimmy.pseudoprimes(1, 9, kind="feeble"), ValueError, "euler-jacobi"),
        (lambda: jimmy.pseudoprimes(9, checkpoint=True), TypeError, "None or False"),
        (lambda: jimmy.factors(0), ValueError, "0"),
        (lambda: jimmy.chain(8), ValueError, "odd"),
        (lambda: jimmy.numbers(10**15), ValueError, "in parts"),
        (lambda: jimmy.count(9, only="even"), ValueError, "full-period"),
        (lambda: jimmy.count(9, table="t"), TypeError, "jimmy.Table"),
        (lambda: jimmy.make_test(2**60, tests=1), ValueError, "out of reach"),
        (lambda: jimmy.make_test(9, list="absent"), FileNotFoundError, "absent"),
        (lambda: jimmy.cases(count=10**9), ValueError, "number of cases"),
        (lambda: jimmy.check(7), TypeError, "callable"),
        (lambda: jimmy.check(bool, prove=True), ValueError, "largest number"),
        (lambda: jimmy.check(bool, seconds=-1), ValueError, "positive"),
        (lambda: jimmy.shuffle(9, kind="in", cut=2), ValueError, "only one"),
        (lambda: jimmy.shuffle(9, sequence="riffle"), ValueError, "not a shuffle"),
        (lambda: jimmy.decks(8, even=True, odd=True), ValueError, "both"),
        (lambda: mousetrap.count(5, at_bound=True), ValueError, "hlm"),
        (lambda: mousetrap.count(5, by="colour"), ValueError, "first-two-hits"),
        (lambda: mousetrap.play(range(1, 200), "hlm"), ValueError, "only the classic"),
        (lambda: jimmy.witness([]), ValueError, "number of bases"),
        (lambda: jimmy.witness([1]), ValueError, "a base"),
        (lambda: jimmy.witness(2), TypeError, "not iterable"),
        (lambda: jimmy.shuffle(10**15), ValueError, "at most"),
        (lambda: jimmy.order(0), ValueError, "cards"),
        (lambda: jimmy.route(52, 1, 53), ValueError, "not 53"),
        (lambda: mousetrap.play([21]), ValueError, "not a whole deck"),
        (lambda: mousetrap.play([257]), ValueError, "257 is not a card"),
        (lambda: mousetrap.play([]), ValueError, "card"),
        (lambda: mousetrap.play("1 x"), ValueError, "not a card"),
        (lambda: mousetrap.count(5, game="snap"), ValueError, "modular"),
        (lambda: mousetrap.count(52), ValueError, "never finish"),
        (lambda: mousetrap.sample(5, trials=0), ValueError, "trials"),
    ],
)
def test_bad_input_raises_with_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
