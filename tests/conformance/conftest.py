import contextlib
import os

import pytest

pytest.register_assert_rewrite("program", "toolchains")

from program import on_a_socket  # noqa: E402
from toolchains import BUILDERS  # noqa: E402

os.environ["DOTNET_CLI_TELEMETRY_OPTOUT"] = "1"
# No compiler or game here runs long enough to repay an optimizing JIT.
os.environ["DOTNET_TC_CallCounting"] = "0"  # noqa: SIM112
os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")

# With `--dist loadgroup`, one worker runs all the tests of a language, and so builds its game once.
LANGUAGES = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in BUILDERS]


@pytest.fixture(scope="session", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def command(language, tmp_path_factory):
    """Starts the language's game, with a fault as one more argument."""
    return BUILDERS[language](tmp_path_factory.mktemp(language))


@pytest.fixture(scope="session")
def launch(command, request):
    """The process with this fault. Tests share it, as cases do in a run, unless it has died."""
    running = {}
    with contextlib.ExitStack() as stack:

        def launch(fault):
            # A test that failed may have left replies unread.
            key = (fault, request.session.testsfailed)
            if key not in running or running[key].process.poll() is not None:
                running[key] = stack.enter_context(on_a_socket([*command, fault]))
            return running[key]

        yield launch


@pytest.fixture
def sound(launch):
    return launch("sound")


@pytest.fixture
def scoop(language):
    """The play that is an object, as this language lists it."""
    return '{"count":3,"verb":"scoop"}' if language == "rust" else {"count": 3, "verb": "scoop"}


@pytest.fixture
def known_gap(request, language):
    """Expects the test to fail for this language, and fails once it no longer does."""

    def known_gap(lacking, reason):
        request.applymarker(pytest.mark.xfail(language == lacking, reason=reason, strict=True))

    return known_gap


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file that is about one language has builds of its own, so it too stays with one worker."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
