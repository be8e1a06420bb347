"""Where a form about a pair leads back to."""

from core.db.assignments import Item
from portal.web.urls import url_for


def pair_or_report_url(item: Item, pair_id: int | None) -> str:
    """Gives the address of a pair's page, or without a pair that of the item's report."""
    if pair_id is None:
        return url_for("similarity_report", item)
    return url_for("similar_pair", item, pair_id=pair_id)
