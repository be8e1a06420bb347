"""Who may see the parts of a mark of the gradebook."""

from tests.support.access import STAFF
from tests.support.routes import A

WHO_MAY = [(STAFF, "GET", A, "/items/{item_id}/marks/{user_id}")]
FORMS = []
