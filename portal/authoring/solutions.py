"""Adds an instructor's solution to a draft, from an upload or as a script to write in the page."""

from collections.abc import Sequence

from core.text.display import listed
from core.uploads.left_out import explain, meant_as
from core.uploads.selection import Selection, select
from core.uploads.unpack import Source
from portal.authoring.editor import ProblemEditor
from portal.authoring.forms import SolutionForm
from portal.authoring.starting_text import starting_text
from portal.authoring.uploading import CHOOSE_A_FILE, Done, note_replaced
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from problems.manifest import Manifest

_MAX_NAMED = 10


def add_solution(editor: ProblemEditor, form: FormInput[SolutionForm]) -> Done:
    """Adds a solution, and commits. In one of the same name, it replaces those scripts, or all."""
    solution = form.validated()
    folder = f"solutions/{solution.verdict}/{solution.name}"
    if solution.new_name:
        return _start_script(editor, form, folder)
    if not solution.files:
        raise FormError(CHOOSE_A_FILE)
    manifest = editor.draft().manifest
    is_a_program = manifest.upload_rules.has_main_class
    if is_a_program:
        selection = _solution_program(manifest, solution)
    else:
        selection = _solution_scripts(manifest, solution.files)
    blobs = editor.services.blobs
    files = {f"{folder}/{name}": blobs.put(content) for name, content in selection.scripts.items()}
    with editor.editing("solutions", form.typed) as draft:
        before = {path: draft.files[path] for path in draft.paths_below(folder)}
        # A class left behind could clash with a new one, and a script could be one more job.
        if is_a_program or (selection.rules.varying and not selection.missing):
            for path in before:
                del draft.files[path]
        draft.files.update(files)
        note_replaced(draft, {path for path in before if draft.files.get(path) != before[path]})
        draft.change = f"{'changed' if before else 'added'} the solution {solution.name}"
    if selection.unused and not is_a_program:
        unused = listed(selection.unused[:_MAX_NAMED])
        draft.remarks.append(f"Not kept, since no stage runs it: {unused}.")
    return Done(draft.said(f"Saved `{solution.name}` to the draft."))


def _start_script(editor: ProblemEditor, form: FormInput[SolutionForm], folder: str) -> Done:
    solution = form.validated()
    name = solution.new_name
    path = f"{folder}/{name}"
    with editor.editing("solutions", form.typed) as draft:
        endings = [
            each for each in draft.manifest.upload_rules.language.endings if each != ".ipynb"
        ]
        if not name.endswith(tuple(endings)):
            raise FormError(f"Give the new file a name that ends in {listed(endings, 'or')}.")
        note_replaced(draft, set(draft.paths_below(path)), is_started=True)
        draft.files[path] = draft.blobs.put(starting_text(name, "solution"))
        draft.change = f"added {name} to the solution {solution.name}"
    return Done(f"Started `{name}` in the solution `{solution.name}`.", path)


def _solution_program(manifest: Manifest, solution: SolutionForm) -> Selection:
    """Takes an upload's main class, with the files that it uses."""
    selection = select(solution.files, manifest.solution_rules, main=solution.main.strip() or None)
    if selection.unclear_mains:
        label = selection.rules.language.main_noun.capitalize()
        raise FormError(selection.ask_for_main(f"Type it under “{label}”, and upload again."))
    return selection


def _solution_scripts(manifest: Manifest, sources: Sequence[Source]) -> Selection:
    """Names an upload's scripts as they will be in a solution's folder. Some may be missing."""
    rules = manifest.solution_rules
    repeated = manifest.editor_fields.repeated
    if repeated and not rules.script_names and not rules.takes_whole_tree:
        raise FormError(f"Add a {repeated.key} first, so that the scripts have names to match.")
    selection = select(sources, rules)
    for role in selection.missing:
        if other := meant_as(role, selection.ignored):
            raise FormError(explain(other))
    if not rules.script_names and not selection.names:
        raise FormError("None of these scripts can be used. Name them unlike the side files.")
    if selection.unclear_roles or not selection.names:
        wanted = listed([f"`{role}`" for role in selection.unclear_roles or rules.script_names])
        raise FormError(f"It is not clear which file is {wanted}. Give them those names.")
    return selection
