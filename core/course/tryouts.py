"""Whether an assignment's terms let a student try code now."""

from core.course.admission import Allowance


def why_not_try(allowance: Allowance) -> str | None:
    """Says why the terms refuse a tryout, if they do.

    A tryout needs no attempt and no cool-down, and once the assignment has ended it can win
    nothing. But set windows are the only time for work, and a pause protects the machine.
    """
    terms = allowance.terms
    moment = allowance.moment
    if terms.has_ended(moment):
        return None
    if not terms.has_opened(moment):
        return "Code can be tried once the assignment has opened."
    if not terms.in_a_window(moment):
        return "Until the assignment ends, code can be tried only within its set windows."
    if allowance.paused_until:
        return "Code cannot be tried while you are paused."
    return None
