"""The paths for marks and exports."""

from portal.web.paths.prefixes import ASSIGNMENT, COURSE, ITEM, STUDENT

PATHS = {
    "rubric": ITEM + "/rubric",
    "copy_rubric": ITEM + "/rubric/copy",
    "release_marks": ITEM + "/release",
    "gradebook": COURSE + "/gradebook",
    "student": STUDENT,
    "extend_deadline": STUDENT + "/assignments/{assignment_id}/extension",
    "lift_pause": STUDENT + "/assignments/{assignment_id}/lift",
    "override_mark": STUDENT + "/assignments/{assignment_id}/items/{item_id}/override",
    "regrade": ASSIGNMENT + "/items/{item_id}/regrade",
    "settle_regrade": ASSIGNMENT + "/items/{item_id}/regrade/settle",
    "export_marks": COURSE + "/export",
    "download_marks": COURSE + "/export/{name}",
    "download_counted_submissions": ASSIGNMENT + "/submissions.zip",
}
