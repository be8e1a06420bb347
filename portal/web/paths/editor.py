"""The paths for editing a draft."""

from portal.web.paths.prefixes import EDITOR

PATHS = {
    "editor": EDITOR,
    "editor_section": EDITOR + "/{section}",
    "editor_statement": EDITOR + "/statement",
    "editor_stages": EDITOR + "/stages",
    "editor_criteria": EDITOR + "/criteria",
    "editor_rules": EDITOR + "/rules",
    "editor_datasets": EDITOR + "/datasets",
    "editor_solutions": EDITOR + "/solutions",
    "editor_files": EDITOR + "/files",
    "preview_statement": EDITOR + "/statement/preview",
    "change_stage": EDITOR + "/stages/{number:int}",
    "change_criterion": EDITOR + "/criteria/{number:int}",
    "change_dataset": EDITOR + "/datasets/{number:int}",
    "add_dataset_file": EDITOR + "/datasets/{number:int}/files",
    "save_manifest": EDITOR + "/manifest",
    "remove_draft_file": EDITOR + "/{section}/remove",
    "draft_text": EDITOR + "/text/{path:path}",
    "save_typing": EDITOR + "/typing",
    "discard_unsaved": EDITOR + "/unsaved",
    "undo_or_redo": EDITOR + "/history",
    "download_draft_file": EDITOR + "/file/{path:path}",
}
