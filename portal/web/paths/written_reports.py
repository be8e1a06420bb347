"""The paths for handing in and reading written reports."""

from portal.web.paths.prefixes import ITEM

PATHS = {
    "hand_in_report": ITEM + "/report",
    "held_report": ITEM + "/report/late",
    "item_reports": ITEM + "/reports",
    "written_report": "/reports/{report_id}",
    "download_written_report": "/reports/{report_id}/download",
}
