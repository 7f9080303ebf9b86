"""`make_test`, the Python that it writes, and `is_prime` of an array."""

import numpy as np
import pytest
import sympy

import jimmy


def test_an_argument_that_could_have_no_effect_is_refused(tmp_path):
    with pytest.raises(ValueError, match="nothing for a checkpoint to save"):
        jimmy.make_test(1000, list=tmp_path / "list", checkpoint=tmp_path / "checkpoint")
    with pytest.raises(ValueError, match="but no list"):
        jimmy.make_test(1000, list_format="annotated")


@pytest.mark.parametrize("short", [False, True])
def test_the_written_python_takes_numpy_s_integers(short):
    scope = {}
    exec(jimmy.make_test(2**64 - 1, language="python", name="prime", short=short).code, scope)
    assert not any(scope["prime"](n) for n in jimmy.pseudoprimes(10**6))
    assert scope["prime"](np.uint64(2**64 - 59)) is True
    assert scope["prime"](np.int32(2**31 - 1)) is True
    with pytest.raises(TypeError):
        scope["prime"](7.0)


def test_a_verifier_is_written_for_c_alone():
    assert "check_against_sieve(1000u)" in jimmy.make_test(1000, verifier=True).code
    with pytest.raises(ValueError, match="must be in C"):
        jimmy.make_test(1000, verifier=True, language="python")


def test_is_prime_of_an_array_keeps_its_shape():
    numbers = np.random.default_rng(1).integers(0, 2**64, (20, 100), dtype=np.uint64)
    expected = [[sympy.isprime(int(n)) for n in row] for row in numbers]
    assert jimmy.is_prime(numbers).tolist() == expected
    assert jimmy.is_prime(numbers.T).T.tolist() == expected
    assert jimmy.is_prime(np.arange(10**5, dtype=np.int32)).sum() == 9592
    assert jimmy.is_prime([2, 2**64 - 59, 2**63]).tolist() == [True, True, False]
    assert jimmy.is_prime([]).shape == (0,)
    assert jimmy.is_prime(np.uint8(251)) is True
    with pytest.raises(ValueError, match="negative"):
        jimmy.is_prime(np.array([3, -3]))
    with pytest.raises(TypeError, match="integer"):
        jimmy.is_prime(np.array([3.0]))
