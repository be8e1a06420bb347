"""The paths for a submission's result."""

from portal.web.paths.prefixes import SUBMISSION

PATHS = {
    "submission": SUBMISSION,
    "submission_progress": SUBMISSION + "/progress",
    "submission_flow": SUBMISSION + "/flow",
    "example_flow": SUBMISSION + "/example-flow",
    "download_example": SUBMISSION + "/example/{name}",
    "download_script": SUBMISSION + "/scripts/{role:path}",
    "retry_submission": SUBMISSION + "/retry",
    "mend_submission": SUBMISSION + "/mend",
    "edit_submission": SUBMISSION + "/edit",
    "start_tryout": SUBMISSION + "/tryouts",
    "tryout": SUBMISSION + "/tryouts/{tryout_id}",
    "tryout_flow": SUBMISSION + "/tryouts/{tryout_id}/flow",
}
