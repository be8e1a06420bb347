"""The paths for making, releasing and removing problems."""

from portal.web.paths.prefixes import COURSE, EDITOR, PROBLEM

PATHS = {
    "new_problem": COURSE + "/new-problem",
    "import_problem": COURSE + "/new-problem/import",
    "confirm_drop": COURSE + "/new-problem/confirm",
    "rename_problem": PROBLEM + "/rename",
    "delete_problem": PROBLEM + "/delete",
    "preview_draft": EDITOR + "/preview",
    "verify_draft": EDITOR + "/verify",
    "verification_progress": EDITOR + "/progress",
    "replace_draft": EDITOR + "/import",
    "confirm_replacing": EDITOR + "/import/confirm",
    "export_problem": EDITOR + "/export",
    "open_or_withdraw_problem": EDITOR + "/open",
    "problem_picture": PROBLEM + "/picture/{picture:path}",
    "draft_picture": EDITOR + "/picture/{picture:path}",
    "add_picture": EDITOR + "/pictures/add",
    "remove_picture": EDITOR + "/pictures/delete",
}
