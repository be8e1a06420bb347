"""The paths for similarity."""

from portal.web.paths.prefixes import COURSE, SIMILARITY

PATHS = {
    "similarity_reports": COURSE + "/similarity",
    "similarity_report": SIMILARITY,
    "add_archive": SIMILARITY + "/archives",
    "remove_archive": SIMILARITY + "/archives/{archive_id}/remove",
    "similar_pair": SIMILARITY + "/pairs/{pair_id}",
    "export_case": SIMILARITY + "/pairs/{pair_id}/case.html",
    "set_penalty": SIMILARITY + "/pairs/{pair_id}/penalty",
    "change_penalty": SIMILARITY + "/pairs/{pair_id}/penalties/{user_id}",
    "undo_penalty": SIMILARITY + "/penalties/{user_id}/undo",
}
