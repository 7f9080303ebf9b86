import pytest

import jimmy


@pytest.fixture
def path(tmp_path):
    jimmy.generate(tmp_path / "t", limit=10**6)
    return tmp_path / "t"


@pytest.fixture
def table(path):
    return jimmy.Table(path)
