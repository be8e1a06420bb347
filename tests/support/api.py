"""Clients of the API."""

from tests.support.accounts import new_token


def api_of(portal, login):
    """Makes a token for this person. Returns an HTTP client that sends it, and the token."""
    token = new_token(portal.visitor(login))
    return portal.visitor(headers={"Authorization": f"Bearer {token}"}).http, token


def submit_by_api(api, problem, scripts, **options):
    """Uploads scripts, and returns the answer."""
    files = [("files", each) for each in scripts.items()]
    return api.post(f"{problem.api_url}/submissions", files=files, **options)
