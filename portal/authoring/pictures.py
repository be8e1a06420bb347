"""Adds pictures and handouts to a draft, and removes them. Each function commits."""

from pathlib import PurePosixPath

from core.jobs.limits import MB
from core.uploads.unpack import Source, shown_name
from portal.authoring.editor import ProblemEditor
from portal.web.exceptions import FormError
from problems.naming import free_name, plain_name
from problems.pictures import ENDINGS, MAX_PICTURE, PICTURES, media_type_of

MAX_PICTURES = 200


def add_picture(editor: ProblemEditor, source: Source) -> str:
    """Keeps a picture under a name that no other has, and gives its path."""
    with source.open() as file:
        content = file.read(MAX_PICTURE + 1)
    name = shown_name(source.name)
    if len(content) > MAX_PICTURE:
        raise FormError(f"{name} is larger than {MAX_PICTURE // MB} MB. Save it smaller.")
    media_type = media_type_of(content)
    if media_type is None:
        raise FormError(f"{name} is no PNG, JPEG, GIF, WebP, SVG or PDF. Save it as one of those.")
    blob = editor.services.blobs.put(content)
    stem = plain_name(PurePosixPath(source.name).stem, "picture")
    with editor.editing("statement", {}) as draft:
        own = {draft.files[path]: path for path in draft.paths_below(PICTURES)}
        if len(own) >= MAX_PICTURES:
            raise FormError(f"A problem may have {MAX_PICTURES} pictures. Remove some.")
        path = own.get(blob) or free_name(f"{PICTURES}/{stem}", draft.files, ENDINGS[media_type])
        draft.files[path] = blob
        draft.change = f"added {path}"
    return path


def remove_picture(editor: ProblemEditor, path: str) -> str:
    """Takes a picture out of the draft. Published versions keep theirs."""
    with editor.editing("statement", {}) as draft:
        if path not in draft.paths_below(PICTURES):
            raise FormError("The draft has no such picture any more.")
        del draft.files[path]
        draft.change = f"removed {path}"
    return f"Removed `{path}` from the draft."
