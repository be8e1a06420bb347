"""The path of every page and form, by its name.

A route takes its path from here, and `url_for` builds links from here, so a feature can link to
another without importing it. A page and the form that is posted to the same path share one name.
The API and the workers' blobs are not listed: `core` names their paths, for their clients.
"""

_COURSE = "/courses/{course_id}"
_STUDENT = _COURSE + "/students/{user_id}"
_ASSIGNMENT = _COURSE + "/assignments/{assignment_id}"
_SIMILARITY = _ASSIGNMENT + "/items/{item_id}/similarity"
_PROBLEM = _COURSE + "/problems/{slug}"
_EDITOR = _PROBLEM + "/edit"
_SUBMISSION = "/submissions/{submission_id}"

PATHS = {
    # Signing in, and one's own account
    "sign_in": "/sign-in",
    "sign_out": "/sign-out",
    "forgot_password": "/forgot",
    "resume_form": "/resume",
    "welcome": "/welcome/{token}",
    "account": "/account",
    "choose_mail": "/account/mail",
    "change_password": "/account/password",
    "unlock_course": "/account/unlock",
    "create_token": "/account/tokens",
    "revoke_token": "/account/tokens/{token_id}/revoke",
    # Administration
    "admin_accounts": "/admin/accounts",
    "admin_account": "/admin/accounts/{user_id}",
    "admin_password_link": "/admin/accounts/{user_id}/link",
    "choose_account_to_merge": "/admin/accounts/{user_id}/merge",
    "merge_accounts": "/admin/accounts/{user_id}/merge/{other_id}",
    "audit_log": "/admin/audit",
    "admin_mail": "/admin/mail",
    "resend_admin_mail": "/admin/mail/again",
    "try_mail_now": "/admin/mail/now",
    "queues": "/admin/queues",
    "pause_lane": "/admin/queues/pause",
    "unpin_version": "/admin/queues/unpin",
    "retry_faults": "/admin/queues/retry",
    # Courses
    "home": "/",
    "courses": "/courses",
    "course": _COURSE,
    "course_settings": _COURSE + "/settings",
    "post_announcement": _COURSE + "/announcements",
    "remove_announcement": _COURSE + "/announcements/{announcement_id}/remove",
    "course_submissions": _COURSE + "/submissions",
    "course_mail": _COURSE + "/mail",
    "resend_course_mail": _COURSE + "/mail/again",
    # A course's people
    "people": _COURSE + "/people",
    "invite_everyone": _COURSE + "/people/invite",
    "change_course_role": _COURSE + "/people/{user_id:int}",
    "member_password_link": _COURSE + "/people/{user_id:int}/link",
    "preview_roster": _COURSE + "/roster/preview",
    "import_roster": _COURSE + "/roster",
    # Assignments and teams
    "new_assignment": _COURSE + "/new-assignment",
    "assignment": _ASSIGNMENT,
    "edit_assignment": _ASSIGNMENT + "/edit",
    "delete_assignment": _ASSIGNMENT + "/delete",
    "change_own_team": _ASSIGNMENT + "/team",
    "teams": _ASSIGNMENT + "/teams",
    "team": _ASSIGNMENT + "/teams/{team_id}",
    "rename_team": _ASSIGNMENT + "/teams/{team_id}/rename",
    "delete_team": _ASSIGNMENT + "/teams/{team_id}/delete",
    "remove_team_member": _ASSIGNMENT + "/teams/{team_id}/members/{member_id}/remove",
    # Marks and exports
    "gradebook": _COURSE + "/gradebook",
    "student": _STUDENT,
    "extend_deadline": _STUDENT + "/assignments/{assignment_id}/extension",
    "lift_pause": _STUDENT + "/assignments/{assignment_id}/lift",
    "override_mark": _STUDENT + "/assignments/{assignment_id}/items/{item_id}/override",
    "regrade": _ASSIGNMENT + "/items/{item_id}/regrade",
    "settle_regrade": _ASSIGNMENT + "/items/{item_id}/regrade/settle",
    "export_marks": _COURSE + "/export",
    "download_marks": _COURSE + "/export/{name}",
    "download_counted_submissions": _ASSIGNMENT + "/submissions.zip",
    # Problems and submissions
    "problem": _PROBLEM,
    "download_dataset_file": _PROBLEM + "/data/{dataset}/{part}",
    "download_problem_package": _PROBLEM + "/package",
    "common_mistakes": _PROBLEM + "/mistakes",
    "submit": _PROBLEM + "/submit",
    "choose_roles": _PROBLEM + "/uploads/{upload_id}",
    "submission": _SUBMISSION,
    "submission_progress": _SUBMISSION + "/progress",
    "submission_flow": _SUBMISSION + "/flow",
    "download_example": _SUBMISSION + "/example/{name}",
    "download_script": _SUBMISSION + "/scripts/{role:path}",
    "retry_submission": _SUBMISSION + "/retry",
    "mend_submission": _SUBMISSION + "/mend",
    # Authoring
    "new_problem": _COURSE + "/new-problem",
    "import_problem": _COURSE + "/new-problem/import",
    "rename_problem": _PROBLEM + "/rename",
    "delete_problem": _PROBLEM + "/delete",
    "editor": _EDITOR,
    "editor_section": _EDITOR + "/{section}",
    "editor_statement": _EDITOR + "/statement",
    "editor_stages": _EDITOR + "/stages",
    "editor_criteria": _EDITOR + "/criteria",
    "editor_rules": _EDITOR + "/rules",
    "editor_datasets": _EDITOR + "/datasets",
    "editor_solutions": _EDITOR + "/solutions",
    "editor_files": _EDITOR + "/files",
    "preview_statement": _EDITOR + "/statement/preview",
    "change_stage": _EDITOR + "/stages/{number:int}",
    "change_criterion": _EDITOR + "/criteria/{number:int}",
    "change_dataset": _EDITOR + "/datasets/{number:int}",
    "add_dataset_file": _EDITOR + "/datasets/{number:int}/files",
    "save_manifest": _EDITOR + "/manifest",
    "remove_draft_file": _EDITOR + "/{section}/remove",
    "download_draft_file": _EDITOR + "/file/{path:path}",
    "preview_draft": _EDITOR + "/preview",
    "verify_draft": _EDITOR + "/verify",
    "verification_progress": _EDITOR + "/progress",
    "replace_draft": _EDITOR + "/import",
    "export_problem": _EDITOR + "/export",
    "open_or_withdraw_problem": _EDITOR + "/open",
    # Similarity
    "similarity_reports": _COURSE + "/similarity",
    "similarity_report": _SIMILARITY,
    "add_archive": _SIMILARITY + "/archives",
    "remove_archive": _SIMILARITY + "/archives/{archive_id}/remove",
    "similar_pair": _SIMILARITY + "/pairs/{pair_id}",
    "export_case": _SIMILARITY + "/pairs/{pair_id}/case.html",
    "set_penalty": _SIMILARITY + "/pairs/{pair_id}/penalty",
    "change_penalty": _SIMILARITY + "/pairs/{pair_id}/penalties/{user_id}",
    "undo_penalty": _SIMILARITY + "/penalties/{user_id}/undo",
    # For monitors and browsers
    "health": "/healthz",
    "metrics": "/metrics",
    "static_file": "/static/{path:path}",
}
