"""Drops real files and folders on a page, as the desktop does."""

from pathlib import Path


def drop(page, paths, on=None):
    """Drops a path, or several, on an element. By default that is the page's first drop zone."""
    paths = [paths] if isinstance(paths, Path | str) else paths
    target = on or page.locator(".drop-zone.enhanced .target").first
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 10, "y": box["y"] + 10}
        session.send("Input.dispatchDragEvent", {"type": step, "data": data} | place)
