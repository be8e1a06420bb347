"""Where a form about a pair leads back to."""

from core.db.assignments import Item
from portal.similarity.pair_list import PairFilter
from portal.web.urls import url_for


def pair_or_report_url(item: Item, pair_id: int | None, asked: PairFilter) -> str:
    """Gives the address of a pair's page or, without a pair, of the report, with the filter."""
    if pair_id is None:
        return url_for("similarity_report", item, query=asked.query())
    return url_for("similar_pair", item, pair_id=pair_id, query=asked.query(page=1))
