"""Each side runs its own revision's code, and the user's repository is only read."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from project import LIBRARY, MORE_CARDS, PYTHON, ROOT, STINGY_HARVEST, Project

COUNTER = """\
import { serve } from "misplay";
import { step } from "IMPORT";
await serve({
  game: "counter", start: () => ({ n: 0 }), plays: (it) => (it.n < 9 ? ["add"] : []), over: (it) => it.n >= 9,
  play: (it) => void (it.n += step), view: (it) => it,
});
"""
IN_C = r"""#include <stdio.h>
#include <string.h>
int main(void) {
  char line[999];
  int n = 0;
  while (fgets(line, sizeof line, stdin)) {
    if (strstr(line, "hello")) puts("{\"protocol\":1,\"game\":\"counter\",\"refuses_illegal\":false}");
    else {
      n = strstr(line, "start") ? 0 : n + 1;
      printf("{\"view\":{\"n\":%d},\"over\":%s,\"plays\":[%s]}\n",
             n, n > 8 ? "true" : "false", n > 8 ? "" : "\"add\"");
    }
    fflush(stdout);
  }
}
"""


def as_a_package(project, folder="src/farm"):
    project.write(f"{folder}/__init__.py", "")
    for name in ("orchard.py", "prices.json"):
        (project.folder / name).rename(project.folder / folder / name)
    project.edit(("from orchard", "from farm.orchard"), file="adapter.py")
    return f"{folder}/orchard.py"


def with_a_venv(project):
    """Returns its folder of packages."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.folder / ".venv"], check=True)
    project.write(".gitignore", ".venv/\n")
    project.configure(".venv/bin/python adapter.py")
    return next((project.folder / ".venv").glob("lib/*/site-packages"))


@pytest.mark.parametrize("way", ["PYTHONPATH", "editable", "installed", "another checkout"])
def test_python_loads_each_side_from_its_own_copy(project, way):
    file, packages = as_a_package(project).replace("orchard.py", "prices.json"), with_a_venv(project)
    project.branch().edit(("2", "5"), file=file)
    if way == "PYTHONPATH":
        project.env["PYTHONPATH"] = os.pathsep.join([str(LIBRARY), str(project.folder / "src")])
    elif way == "editable":
        (packages / "farm.pth").write_text(str(project.folder / "src"))
    elif way == "another checkout":
        other = Project(project.folder.parent / "other")
        project.git("clone", ".", str(other.folder))
        other.edit(MORE_CARDS, file="src/farm/orchard.py")
        (packages / "farm.pth").write_text(str(other.folder / "src"))
    else:
        shutil.copytree(project.folder / "src/farm", packages / "farm")
    before = project.snapshot()
    assert (
        project.diff(1, f"--save={project.folder.parent / 'saved'}")["changes"][0]["hunks"][0]["file"] == file
    )
    assert project.snapshot() == before


def test_a_whole_path_in_the_adapter_is_an_error(project):
    project.edit(
        ("import sys", f"import sys\nsys.path.insert(0, {str(project.folder)!r})"), file="adapter.py"
    )
    project.branch().edit(MORE_CARDS)
    assert "both sides would run the same code" in project.diff(2).err


def in_node(project, imported):
    project.write("adapter.mjs", COUNTER.replace("IMPORT", imported))
    project.write("rules/index.mjs", "export const step = 1;\n")
    project.write(".gitignore", "node_modules\ndist\n")
    (project.folder / "node_modules/@farm").mkdir(parents=True)
    (project.folder / "node_modules/misplay").symlink_to(ROOT / "harness/adapters/node")
    (project.folder / "node_modules/@farm/rules").symlink_to("../../rules")
    project.configure("node adapter.mjs")
    project.branch().edit(("1", "2"), file="rules/index.mjs")


def test_a_workspace_link_leads_to_the_copy(project):
    in_node(project, "@farm/rules/index.mjs")
    done = project.diff(1)
    assert done.lines == [[1]]
    assert done["changed_lines"] == [{"file": "rules/index.mjs", "line": 1, "reached": True}]


def test_stale_output_is_an_error_until_there_is_a_build(project):
    in_node(project, "./dist/bundle.mjs")
    project.write("dist/bundle.mjs", "export const step = 7;\n")
    assert "give `build`" in project.diff(2).err
    project.configure(
        "node adapter.mjs", build="test -d dist || { mkdir dist && cp rules/index.mjs dist/bundle.mjs; }"
    )
    assert project.diff(1)["changes"][0]["differences"] == [{"path": "n", "expected": 1, "actual": 2}]
    assert "7" in (project.folder / "dist/bundle.mjs").read_text()


def test_a_compiled_engine_is_built_in_each_copy_and_by_check(project):
    project.write("specials.c", IN_C)
    project.write(".gitignore", "counter\n")
    project.configure("./counter")
    project.branch().edit(("n + 1", "n + 2"), ("[999]", "[2000]"), file="specials.c")
    project.run(0, "check", "--build=cc -o counter specials.c", "--cases=5")
    assert "both sides ran the same code" in project.diff(2).err
    done = project.diff(1, "--build=cc -o counter specials.c")
    assert done.lines == [[project.line("n + 2", "specials.c")]]
    assert "never reached: not known" in " ".join(done["notes"])


def test_each_side_has_its_own_adapter_and_a_moved_file_hides_no_slip(project):
    project.git("mv", "adapter.py", "serve.py")
    project.git("mv", "orchard.py", "farm.py")
    project.edit(("from orchard", "from farm"), file="serve.py")
    project.configure(f"{PYTHON} serve.py")
    project.diff(0)
    project.edit(MORE_CARDS, STINGY_HARVEST, file="farm.py")
    assert project.diff(1).lines == [
        [project.line(new, "farm.py")] for _, new in (MORE_CARDS, STINGY_HARVEST)
    ]


def test_an_old_side_with_no_adapter_borrows_one_but_never_the_game(project):
    project.git("rm", "--cached", "adapter.py", "misplay.toml")
    project.git("commit", "--message=no adapter")
    project.edit(MORE_CARDS)
    done = project.diff(1, "HEAD")
    assert len(done["changes"]) == 1
    assert "borrows adapter.py" in done["notes"][-1]
    project.git("rm", "--cached", "--force", "orchard.py")
    project.git("commit", "--message=no game")
    assert "the old side, HEAD, cannot start" in project.diff(2, "HEAD").err


def test_it_works_from_a_subfolder_and_compares_with_the_fork(empty):
    project = empty.begin("games/orchard")
    file = "games/orchard/orchard.py"
    project.git("checkout", "main")
    project.edit(MORE_CARDS, file=file)
    project.commit()
    project.git("checkout", "feature")
    project.edit(STINGY_HARVEST, file=file)
    project.write("games/orchard/docs/notes.txt", "A note.\n")
    [change] = project.diff(1, below="games/orchard/docs")["changes"]
    assert change["hunks"][0]["file"] == "../orchard.py"


@pytest.mark.parametrize("revision", [[], ["main"], ["HEAD~1"]])
def test_a_shallow_clone_gets_its_history_elsewhere(project, revision):
    project.edit(MORE_CARDS)
    project.commit()
    clone = Project(project.folder.parent / "clone")
    project.git("clone", "--depth=1", project.folder.as_uri(), str(clone.folder))
    before = clone.snapshot()
    assert len(clone.diff(1, *revision, f"--save={project.folder}/saved")["changes"]) == 1
    assert clone.snapshot() == before


def test_a_kill_leaves_the_repository_as_it_was(project, tmp_path):
    project.edit(("import json", "import json  # for the prices"))
    before, command = project.snapshot(), [os.environ["MISPLAY"], "diff", "--time=90"]
    env = project.env | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=project.folder, env=env, stderr=subprocess.PIPE, text=True) as run:
        assert any("by itself" in line for line in run.stderr)
        time.sleep(0.2)
        run.kill()
    assert project.snapshot() == before


def test_what_cannot_be_compared_gets_an_error_that_names_the_cause(project):
    assert "there is no revision `v9`" in json.loads(project.diff(2, "v9").out)["error"]
    assert "no compiler" in project.diff(2, "--build=echo no compiler; exit 3").err
    project.edit(("import json", "import jason"))
    project.branch().edit(("import jason", "import json"))
    error = project.diff(2).err
    assert "the old side, main, cannot start" in error
    assert "jason" in error


def test_nothing_is_written_through_a_link_or_to_an_ignored_file(project):
    project.write("art/tree.txt", "A tree.\n")
    project.write(".gitignore", "logs\n")
    project.write("logs/last.txt", "Kept.\n")
    project.edit(("HAND = 3", "HAND = 3\nPath('logs/last.txt').write_text('')"))
    project.branch()
    (project.folder / "art").rename(project.folder.parent / "art")
    (project.folder / "art").symlink_to("../art")
    project.diff(0)
    assert [(project.folder / name).read_text() for name in ("art/tree.txt", "logs/last.txt")] == [
        "A tree.\n",
        "Kept.\n",
    ]


def test_a_memory_is_no_part_of_the_source(project):
    project.run(0, "check", "--cases=20", "--memory=memory")
    project.edit(MORE_CARDS)
    assert "memory/" not in project.diff(1, "--memory=memory", as_json=False).out


def test_a_partial_clone_fetches_the_old_files_elsewhere(project):
    project.edit(MORE_CARDS)
    project.commit()
    project.git("config", "uploadpack.allowFilter", "true")
    clone = Project(project.folder.parent / "clone")
    project.git("clone", "--filter=blob:none", project.folder.as_uri(), str(clone.folder))
    before = clone.snapshot().keys()
    clone.diff(1, f"--save={project.folder}/saved")
    assert clone.snapshot().keys() == before


def test_a_game_that_is_all_in_its_adapter_is_not_taken_for_a_stale_build(project):
    project.edit(
        ("from orchard import Orchard", (project.folder / "orchard.py").read_text()), file="adapter.py"
    )
    project.branch().write("tools/icon.c", "int icon;\n")
    project.diff(0)
