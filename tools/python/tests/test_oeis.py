"""`oeis`, and the kinds and keywords that its sequences need."""

import subprocess

import pytest

import jimmy


def test_the_terms_are_a_list_that_writes_the_command_s_b_file():
    terms = jimmy.oeis("A007712", 5, confirm=True)
    assert terms == [1, 2, 4, 14, 72]
    assert (terms.sequence.offset, terms.confirmed) == (2, 5)
    command = ["jimmy", "oeis", "A007712", "--terms", "5", "--confirm"]
    assert terms.bfile() == subprocess.check_output(command, text=True)


def test_no_argument_lists_the_sequences():
    (one_hit,) = [sequence for sequence in jimmy.oeis() if sequence.id == "A007710"]
    assert (one_hit.offset, one_hit.reach) == (1, 34)
    with pytest.raises(TypeError, match="give a sequence"):
        jimmy.oeis(terms=3)
    with pytest.raises(ValueError, match=r"up to a\(34\)"):
        jimmy.oeis("A007710", 35)


def test_weak_frobenius_and_a_count_of_factors():
    assert jimmy.pseudoprimes(10**6, kind="weak", even=True).tolist() == [161038, 215326]
    assert jimmy.pseudoprimes(6000, kind="frobenius").tolist() == [4181, 5777]
    assert jimmy.pseudoprimes(2**64 - 1, factors=3, first=2).tolist() == [561, 645]
    assert jimmy.filter([341, 561, 161038], kind="weak", factors=3) == [561, 161038]
    assert jimmy.passes(161038, kind="weak") and not jimmy.passes(161038)
    with pytest.raises(ValueError, match="both odd and even"):
        jimmy.filter([], kind="weak", odd=True, even=True)
