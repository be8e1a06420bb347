"""The path for one mark of the gradebook."""

from portal.web.paths.prefixes import ITEM

PATHS = {"gradebook_mark": ITEM + "/marks/{user_id}"}
