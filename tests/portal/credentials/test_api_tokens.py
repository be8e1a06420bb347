"""How API tokens are stored and revoked."""

from sqlalchemy import select

from core.db.people import ApiToken
from tests.support.api import api_of
from tests.support.visitor import PASSWORD


def test_a_token_is_stored_as_a_hash_and_can_be_revoked_only_by_its_owner(portal):
    api, token = api_of(portal, "student")
    with portal.services.session() as db:
        assert token not in db.scalar(select(ApiToken.token_hash))
    portal.visitor("classmate").post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    assert api.get("/api/v1/problems").status_code == 200
    portal.visitor("student").post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    assert api.get("/api/v1/problems").status_code == 401


def test_a_new_password_revokes_tokens(portal):
    api, _ = api_of(portal, "student")
    assert api.get("/api/v1/problems").status_code == 200
    portal.visitor("student").post("/account/password", current=PASSWORD, password="x" * 10)
    assert api.get("/api/v1/problems").status_code == 401
