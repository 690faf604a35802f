import pytest

pytest.register_assert_rewrite("project")


@pytest.fixture
def empty(tmp_path):
    from project import Project

    return Project(tmp_path / "orchard")


@pytest.fixture
def project(empty):
    return empty.begin()
