"""The package as a user gets it. The docs test runs the README's example on such an install."""

import subprocess
import sys
from pathlib import Path


def test_the_package_says_that_it_is_typed(tmp_path):
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", *install, Path(__file__).parents[1]], check=True)
    assert (tmp_path / "misplay" / "py.typed").exists()
