"""The instructor's guide, run as typed in a fresh copy of the project, with the real graders."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import yaml

import prwidgets as prw
from tests.support.docs import PROJECT, blocks, page
from tests.support.papers import hand_in, right_answers, script_of
from tests.support.platforms import READERS

NBGRADER, OTTER = Path("notebooks/assignments/nbgrader"), Path("notebooks/assignments/otter")


def commands(heading):
    section = page("teaching.md").partition(f"# {heading}\n")[2].partition("\n##")[0]
    return [code for language, code in blocks(section) if language == "sh"]


def shell(folder, script, **variables):
    """Run commands in a shell that knows nothing of the tests' own environment."""
    own = str(Path(sys.executable).parent)
    # The interpreter that the tests' environment was made from stays on the path.
    path = [str(Path(sys.base_prefix, "bin")), *os.environ["PATH"].split(os.pathsep)]
    variables["PATH"] = os.pathsep.join(entry for entry in path if entry != own)
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        # Compiling every module at once would double the time that an install takes.
        env=os.environ | {"PIP_NO_COMPILE": "0"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What a clone would hold, installed as the guide says, with an instructor's own folder."""
    folder = tmp_path_factory.mktemp("clone")
    tracked = subprocess.check_output(["git", "ls-files"], cwd=PROJECT, text=True).splitlines()
    for name in tracked:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, folder / name)
    shell(folder, *commands("Install"))
    (folder / "week3").mkdir()
    simulated = prw.datasets.checkpoint(size=500, threat_rate=0.3, quality=0.85)
    payments = simulated.replace({"threat": "fraud"}).set_axis(["truth", "risk"], axis=1)
    payments.to_csv(folder / "week3/scores.csv", index=False)
    (script,) = (code for language, code in blocks(page("teaching.md")) if language == "python")
    (folder / "week3/questions.py").write_text(script)
    return folder


def follow(clone, script, folder="."):
    return shell(clone / folder, f". {clone}/.venv/bin/activate\n{script}")


def papers(source):
    """Give each student's typed id and answers, and the mark that they deserve."""
    script = script_of(source)
    points = dict.fromkeys(script["questions"]("ada"), 1) | script["POINTS"]
    honest, slipped, copiers_own = (right_answers(source, name) for name in ("ada", "bo", "cy"))
    name = "recall" if "recall" in slipped else "best_recall"
    slipped[name] = "0.999"
    # These two students share no answer, except by chance on a choice, and in code.
    shared = sum(points[name] for name in points if honest[name] == copiers_own[name])
    assert shared <= 4
    # Papers with full marks are graded in another layout, and in Gradescope's.
    handed_in = {"bo": ("bo", slipped), "cy": ("ada", honest)}
    deserved = {"bo": 10 - points[name], "cy": shared}
    if source.name == "week3":
        # The shipped assignments have shown how each kind of paper is marked.
        return {"bo": handed_in["bo"]}, {"bo": deserved["bo"]}
    return handed_in, deserved


def exported_marks(course, assignment):
    grades = pd.read_csv(course / "grades.csv").query("assignment == @assignment")
    return grades.set_index("student_id")["score"].to_dict()


@pytest.mark.parametrize(
    ("heading", "assignment"), [("Mark with nbgrader", "counting"), ("For nbgrader", "week3")]
)
def test_nbgrader(clone, heading, assignment):
    hand_out, mark = commands(heading)
    course, notebook = clone / NBGRADER, f"{assignment}/{assignment}.ipynb"
    follow(clone, hand_out)
    handed_in, deserved = papers(course / "source" / assignment)
    for student, paper in handed_in.items():
        hand_in(course / "release" / notebook, course / "submitted" / student / notebook, *paper)
    said = follow(clone, mark, NBGRADER)
    # The grade book also lists those who handed in only another assignment.
    marks = exported_marks(course, assignment)
    assert marks == dict.fromkeys(marks, 0) | deserved
    page_for_bo = (course / "feedback/bo" / assignment / f"{assignment}.html").read_text()
    # A script holds the output of a widget, and is not shown.
    shown = re.sub(r"(?s)<script.*?</script>", "", page_for_bo)
    assert "What is the recall?" in shown
    copying = "prwidgets: This is marked on the data of 'cy', but the id typed is 'ada'."
    assert set(re.findall("prwidgets: .*", said)) == ({copying} if "cy" in handed_in else set())


def test_nbgrader_in_another_layout(clone, tmp_path):
    shutil.copytree(clone / NBGRADER / "source/counting", tmp_path / "source/counting")
    layout = "{nbgrader_step}/{assignment_id}/{student_id}"
    (tmp_path / "nbgrader_config.py").write_text(
        f"c.CourseDirectory.directory_structure = {layout!r}"
    )
    follow(clone, "nbgrader generate_assignment counting", tmp_path)
    answers = right_answers(tmp_path / "source/counting", "ada")
    blank = tmp_path / "release/counting/counting.ipynb"
    hand_in(blank, tmp_path / "submitted/counting/ada/counting.ipynb", "ada", answers)
    follow(clone, "nbgrader autograde counting; nbgrader export", tmp_path)
    assert exported_marks(tmp_path, "counting") == {"ada": 10}


@pytest.mark.parametrize(
    ("heading", "assignment"),
    [("Mark with otter or Gradescope", "choosing"), ("For otter", "week3")],
)
def test_otter(clone, heading, assignment):
    hand_out, mark = commands(heading)
    course = clone / OTTER
    follow(clone, hand_out)
    handed_in, deserved = papers(course / assignment)
    blank = course / "dist" / assignment / "student" / f"{assignment}.ipynb"
    for student, paper in handed_in.items():
        hand_in(blank, course / "submitted" / assignment / f"{student}.ipynb", *paper)
    listed = re.findall(r"(\w+).ipynb.txt:Total Score: ([\d.]+) / 10", follow(clone, mark, OTTER))
    assert {student: float(total) for student, total in listed} == deserved
    if "cy" in handed_in:
        copied = (course / "submitted" / assignment / "cy.ipynb.json").read_text()
        assert "marked on the data of 'cy', but the id typed is 'ada'" in copied


def test_gradescope(clone, tmp_path):
    """The folders and the metadata are those of Gradescope's documentation for autograders."""
    built, source = clone / OTTER / "dist/choosing", tmp_path / "source"
    if not built.exists():
        follow(clone, commands("Mark with otter or Gradescope")[0])
    (archive,) = built.glob("autograder/*.zip")
    zipfile.ZipFile(archive).extractall(source)
    # Conda would hand this list to pip, in the folder of the file.
    wanted = yaml.safe_load((source / "environment.yml").read_text())["dependencies"][-1]["pip"]
    (source / "pip.txt").write_text("\n".join(wanted))
    uv = f"{sys.executable} -m uv"
    shell(source, f"{uv} venv -q ../env && {uv} pip install -q --python ../env -r pip.txt")

    def graded(users):
        for folder in ("submission", "results"):
            shutil.rmtree(tmp_path / folder, ignore_errors=True)
            (tmp_path / folder).mkdir()
        answers = right_answers(clone / OTTER / "choosing", "ada@example.com")
        paper = tmp_path / "submission/choosing.ipynb"
        hand_in(built / "student/choosing.ipynb", paper, "ada@example.com", answers)
        metadata = {"id": 1, "submission_method": "upload", "users": users}
        (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata))
        # The zip's own script has Gradescope's folder written into it.
        script = (source / "run_otter.py").read_text().replace("/autograder", str(tmp_path))
        (source / "run_here.py").write_text(script)
        said = shell(tmp_path, ". env/bin/activate; python source/run_here.py")
        tests = json.loads((tmp_path / "results/results.json").read_text())["tests"]
        return sum(test.get("score", 0) for test in tests), said + str(tests)

    assert graded([{"email": "ada@example.com", "id": 7, "name": "Ada"}])[0] == 10
    mark, said = graded([{"email": "cy@example.com", "id": 8, "name": "Cy"}])
    assert mark <= 4
    assert "marked on the data of 'cy@example.com'" in said
    mark, said = graded([])
    assert mark == 0
    assert "NOT MARKED" in said


@pytest.mark.parametrize("platform", READERS)
def test_a_platform(clone, platform):
    (command,) = commands(f"For {platform.capitalize()}")
    assert "best: 50 variants, 4 points" in follow(clone, command)
    suffix, read = READERS[platform]
    bank = read((clone / f"week3/week3{suffix}").read_bytes())
    assert {name: len(items) for name, items in bank.items()} == dict.fromkeys(
        ["cells", "recall", "f1", "best"], 50
    )
