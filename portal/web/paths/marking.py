"""The paths for marking by hand, feedback and second looks."""

from portal.web.paths.prefixes import COURSE, ITEM

_MARKING = ITEM + "/marking"
_STUDENT = _MARKING + "/students/{user_id}"

PATHS = {
    "course_marking": COURSE + "/marking",
    "marking_overview": _MARKING,
    "share_evenly": _MARKING + "/shares",
    "share_by_section": _MARKING + "/sections",
    "second_look_rule": _MARKING + "/second-looks",
    "next_unmarked": _MARKING + "/next",
    "earlier_comments": _MARKING + "/comments",
    "mark_student": _STUDENT,
    "take_over_marking": _STUDENT + "/take-over",
    "settle_other_work": _STUDENT + "/other-work",
    "add_while_marking": _STUDENT + "/rubric-items",
    "add_comment": _STUDENT + "/comments",
    "change_comment": _STUDENT + "/comments/{comment_id}",
    "answer_second_look": _STUDENT + "/second-looks/{request_id}",
    "feedback": ITEM + "/feedback",
    "withdraw_second_look": ITEM + "/feedback/withdraw",
}
