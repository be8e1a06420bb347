"""Setting an mrjob problem in the editor, and what its page then says."""

from problems.kinds.table import STARTERS
from problems.loader import load_folder
from tests.support.authoring import manifest_of, save


def test_the_jobs_fields_are_saved_as_keys(portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Loans", source="kind:mrjob")
    edit = portal.course.editor_url("loans")
    typed = {"program.args": "--jobconf mapreduce.job.reduces=3", "program.main": "loans.py"}
    save(instructor, "rules", edit=edit, packages="numpy", **typed)
    save(instructor, "criteria", edit=edit, name="seen", counters="Loans,Seen", points="2")
    manifest = manifest_of(instructor, edit)
    assert manifest["criterion"] == [{"name": "seen", "points": 2, "counters": ["Loans,Seen"]}]
    args = ["--jobconf", "mapreduce.job.reduces=3"]
    assert manifest["program"] == {"args": args, "main": "loans.py"}
    assert (manifest["kind"], manifest["packages"]) == ("mrjob", ["numpy"])


def test_the_page_shows_the_command_and_no_datasets_value():
    facts = load_folder(STARTERS["mrjob"]).manifest.describe_job().facts
    (command,) = [fact.text for fact in facts if fact.heading == "Command"]
    assert "python job.py --jobconf mapreduce.job.reduces=2 --least {least} {input}`" in command
