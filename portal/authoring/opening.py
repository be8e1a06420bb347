"""Who may submit to a published problem: it is open or withdrawn, and for practice or not."""

from portal.authoring.editor import ProblemEditor
from portal.authoring.uses import uses_of
from portal.web.exceptions import FormError


def open_or_withdraw(editor: ProblemEditor, action: str) -> str:
    """Sets one of the two, and never the other with it. The caller commits."""
    problem = editor.problem
    if action == "open":
        problem.is_open = True
        done = f"Opened {problem.slug}."
    elif action == "withdraw":
        problem.is_open = False
        done = f"Withdrew {problem.slug}. It takes no uploads, and its marks still count."
    elif action == "practice":
        _refuse_idle_practice(editor)
        problem.is_for_practice = True
        done = f"Opened {problem.slug} for practice."
    elif action == "end_practice":
        problem.is_for_practice = False
        done = f"Closed {problem.slug} for practice. Students keep what they have submitted."
    else:
        raise FormError("Press one of the buttons.")
    editor.record(done)
    return done


def _refuse_idle_practice(editor: ProblemEditor) -> None:
    """Refuses practice that would not start now, since it would later start unnoticed."""
    if not editor.problem.is_open:
        raise FormError("It is withdrawn, so it was not opened for practice. Open it first.")
    if uses := uses_of(editor.db, editor.problem):
        raise FormError(
            f"It is in “{uses[0].item.assignment.title}”, so it was not opened for practice, which "
            "would get round that assignment's terms."
        )
