"""The pair that an address names."""

from typing import Annotated

from fastapi import Depends

from core.db.similarity import SimilarPair
from portal.access.dependencies import Instructor, ItemInPath
from portal.web.context import Db, Id
from portal.web.exceptions import NotFoundError


def _pair(db: Db, seat: Instructor, item: ItemInPath, pair_id: Id) -> SimilarPair:
    row = db.get(SimilarPair, pair_id)
    if row is None or row.report.item_id != item.id:
        raise NotFoundError
    return row


PairInPath = Annotated[SimilarPair, Depends(_pair)]
