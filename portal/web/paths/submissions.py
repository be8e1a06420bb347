"""The paths for handing work in."""

from portal.web.paths.prefixes import PROBLEM

PATHS = {
    "problem": PROBLEM,
    "download_dataset_file": PROBLEM + "/data/{dataset}/{part}",
    "download_problem_package": PROBLEM + "/package",
    "common_mistakes": PROBLEM + "/mistakes",
    "submit": PROBLEM + "/submit",
    "choose_roles": PROBLEM + "/uploads/{upload_id}",
}
