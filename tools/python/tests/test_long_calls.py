import functools
import io
import subprocess

import pytest
from tqdm import tqdm

import jimmy
from jimmy import mousetrap


class GivenUp(Exception):
    pass


def give_up(gain):
    raise GivenUp


@pytest.mark.parametrize(
    "call",
    [
        lambda table, **more: jimmy.generate(table.path, 1000, **more),
        lambda table, **more: table.diff(**more),
        lambda table, **more: table.verify(**more),
        lambda table, **more: jimmy.numbers(10**7, **more),
        lambda table, **more: jimmy.count(10**7, **more),
        lambda table, **more: jimmy.pseudoprimes(10**10, **more),
        lambda table, **more: jimmy.witness([2, 7, 61], **more),
        lambda table, **more: jimmy.make_test(10**6, **more),
        lambda table, **more: jimmy.check(jimmy.is_prime, max=10**6, count=30_000, **more),
        lambda table, **more: mousetrap.count(10, **more),
        lambda table, **more: mousetrap.sample(10, trials=1000, **more),
    ],
)
def test_a_bar_of_100_is_filled(table, call):
    with tqdm(total=100, file=io.StringIO()) as bar:
        call(table, progress=bar.update)
        assert bar.n == 100


def test_the_class_makes_its_own_bar(capsys):
    assert mousetrap.count(8, progress=tqdm) == 1812
    assert "100/100" in capsys.readouterr().err


def test_a_bar_or_its_maker_will_do_and_nothing_else(capsys):
    with tqdm(total=100) as bar:
        mousetrap.count(8, progress=bar)
    mousetrap.count(8, progress=functools.partial(tqdm, desc="eight"))
    assert bar.n == 100 and "eight: 100%" in capsys.readouterr().err
    with pytest.raises(TypeError, match="not bool"):
        mousetrap.count(20, progress=True)


def test_progress_comes_on_the_way():
    gains = []
    jimmy.check(jimmy.is_prime, max=10**6, count=40_000, progress=gains.append)
    assert len(gains) > 1 and sum(gains) == 100 and min(gains) > 0


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (lambda **more: len(jimmy.pseudoprimes(10**11, **more)), "jimmy psp 1e11 --count"),
        (lambda **more: mousetrap.count(13, **more), "mousetrap count --ranks 13"),
    ],
)
def test_a_stopped_job_resumes_here_or_in_the_program(tmp_path, call, command):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    with pytest.raises(GivenUp):
        call(checkpoint=ours, progress=give_up)
    theirs.write_bytes(ours.read_bytes())
    with pytest.raises(ValueError, match="ours"):
        jimmy.witness([2, 3], checkpoint=ours)
    printed = subprocess.check_output([*command.split(), "--checkpoint", theirs])
    assert call(checkpoint=ours) == int(printed) in (38_975, 28_886_593)
    assert list(tmp_path.iterdir()) == []


def test_an_exception_in_the_last_report_keeps_the_checkpoint(tmp_path):
    gains = []

    def give_up_at_the_end(gain):
        gains.append(gain)
        if sum(gains) == 100:
            raise GivenUp

    with pytest.raises(GivenUp):
        mousetrap.count(8, checkpoint=tmp_path / "saved", progress=give_up_at_the_end)
    assert (tmp_path / "saved").exists()


def test_a_quick_test_leaves_a_checkpoint_alone(tmp_path):
    (tmp_path / "other").write_text("another job's")
    jimmy.make_test(1000, checkpoint=tmp_path / "other")
    assert (tmp_path / "other").exists()
