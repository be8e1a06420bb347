"""Lays an instructor's choices over the guess about a dropped folder."""

import re
from dataclasses import replace

from core.results.report import Verdict
from portal.authoring.drop_rows import EVERY_DATASET, FileRow, rows_of
from portal.authoring.release_forms import ProposalForm
from portal.web.exceptions import FormError
from problems.consistency import FILED_VERDICTS
from problems.editor.field_types import COMMAND_LINE, NAMES
from problems.guessing.data_names import data_among
from problems.guessing.folder import DroppedFolder
from problems.guessing.guess import whole_statement
from problems.guessing.proposal import THE_REFERENCE, Placement, Proposal, Use
from problems.key_types import NAME_PATTERN
from problems.problem import MAX_STATEMENT


def with_choices(
    folder: DroppedFolder, guess: Proposal, shown_program: dict[str, str], form: ProposalForm
) -> Proposal:
    """Gives the proposal that the form comes to. What was not touched follows what was."""
    placements = dict(guess.placements)
    for row in rows_of(folder, guess):
        if str(row.number) in form.uses:
            placements |= dict.fromkeys(row.paths, _placement(row, form))
    chosen = replace(
        guess,
        title=form.title,
        kind=form.kind,
        placements=placements,
        visible=set(form.visible),
        program=_changed_program(shown_program, form),
        imports=NAMES.read(form.imports),
        packages=NAMES.read(form.packages),
        order=form.order,
    )
    _check_datasets(chosen)
    chosen.verdicts = _verdicts(chosen, form)
    chosen.statement = _statement(folder, guess, chosen, form)
    return chosen


def _placement(row: FileRow, form: ProposalForm) -> Placement:
    number = str(row.number)
    if form.uses[number] not in list(Use):
        raise FormError(f"Choose in the list what `{row.label}` becomes.")
    use = Use(form.uses[number])
    if use in (Use.STATEMENT, Use.PICTURE, Use.LEFT_OUT):
        return Placement(use)
    group = "-".join(form.groups.get(number, "").split())
    name = form.names.get(number, "").strip()
    if use is Use.SOLUTION:
        group = group or THE_REFERENCE
    if group == EVERY_DATASET and use in (Use.INPUT, Use.SIDE_FILE):
        group = ""
    elif not re.fullmatch(NAME_PATTERN, group):
        whole = "solution" if use is Use.SOLUTION else "dataset"
        raise FormError(f"Name the {whole} of `{row.label}`, in letters, digits, - and _.")
    if use is Use.INPUT and name and not re.fullmatch(NAME_PATTERN, name):
        raise FormError(f"Name the input `{row.label}` in letters, digits, - and _, or not at all.")
    return Placement(use, group, name if use in (Use.INPUT, Use.SOLUTION) else "")


def _check_datasets(chosen: Proposal) -> None:
    """Refuses a file that would be dropped in silence, or joined to another by mistake."""
    for use in (Use.INPUT, Use.SIDE_FILE):
        for path in chosen.paths(use):
            group = chosen.placements[path].group
            if not chosen.datasets or (group and group not in chosen.datasets):
                raise FormError(f"`{path}` is in no dataset with an input. Name one beside it.")
    for name in chosen.datasets:
        outputs = data_among(chosen.paths(Use.EXPECTED, name))
        if len(outputs) > 1:
            both = f"`{outputs[0].path}` and `{outputs[1].path}`"
            raise FormError(f"{both} are both the expected output of `{name}`. Choose one.")


def _verdicts(chosen: Proposal, form: ProposalForm) -> dict[str, str]:
    """Gives each solution's verdict. A new one is right, and the reference if there is none."""
    names = chosen.groups(Use.SOLUTION)
    verdicts = {name: form.verdicts.get(name) or chosen.verdicts.get(name, "") for name in names}
    for name in names:
        if not verdicts[name]:
            has_reference = THE_REFERENCE in verdicts.values()
            verdicts[name] = Verdict.ACCEPTED if has_reference else THE_REFERENCE
        if verdicts[name] not in (THE_REFERENCE, *FILED_VERDICTS):
            raise FormError(f"Choose in the list what the solution `{name}` must get.")
    if names and list(verdicts.values()).count(THE_REFERENCE) != 1:
        raise FormError("Make exactly one solution the reference.")
    return verdicts


def _changed_program(shown: dict[str, str], form: ProposalForm) -> dict[str, object]:
    program: dict[str, object] = {}
    if form.arguments is not None and form.arguments != shown.get("arguments"):
        program["args"] = COMMAND_LINE.read(form.arguments)
    if form.answer and form.answer != shown.get("answer"):
        program["answer"] = form.answer.strip()
    return program


def _statement(folder: DroppedFolder, guess: Proposal, chosen: Proposal, form: ProposalForm) -> str:
    """Gives the text as it was typed or, if another document was chosen, that one whole."""
    typed = form.statement.replace("\r\n", "\n").strip("\n")
    documents = chosen.paths(Use.STATEMENT)
    if len(documents) > 1:
        raise FormError(
            f"`{documents[0]}` and `{documents[1]}` are both the statement. Choose one."
        )
    is_typed = typed != guess.statement
    is_other = documents != guess.paths(Use.STATEMENT)
    if documents and (is_other or form.uncut):
        if is_typed:
            raise FormError(
                f"You edited the statement, and chose all of `{documents[0]}` too. Undo one."
            )
        if not folder.is_text(documents[0]) or documents[0].lower().endswith(".pdf"):
            raise FormError(f"`{documents[0]}` is not text. A PDF can be a “Picture or PDF”.")
        typed = whole_statement(folder, documents[0])
    elif is_other and not is_typed:
        typed = ""
    if len(typed.encode()) >= MAX_STATEMENT:
        raise FormError(f"The statement is over {MAX_STATEMENT >> 10} KB. Put data in a dataset.")
    return typed
