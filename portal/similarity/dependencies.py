"""The pair that an address names, and the filter that every address here carries along."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends

from core.db.similarity import SimilarPair
from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity.pair_list import PairFilter
from portal.web.context import Db, Id
from portal.web.exceptions import NotFoundError


def _pair(db: Db, seat: Instructor, item: ItemInPath, pair_id: Id) -> SimilarPair:
    row = db.get(SimilarPair, pair_id)
    if row is None or row.report.item_id != item.id:
        raise NotFoundError
    return row


PairInPath = Annotated[SimilarPair, Depends(_pair)]


async def _asked(seat: Instructor, asked: Annotated[PairFilter, Depends()]) -> PairFilter:
    """Refuses a threshold that is no number, before the route has changed anything."""
    least = asked.least_percent
    return replace(asked, threshold="" if least is None else str(least))


Asked = Annotated[PairFilter, Depends(_asked)]
