"""The form token, the origin and the content security policy."""

from tests.support.pages import heading


def test_a_form_needs_this_sessions_token_and_our_own_origin(portal):
    student = portal.visitor("student")
    for token, headers in (
        ("", {}),
        ("é", {}),
        (portal.visitor("classmate").token(), {}),
        (student.token(), {"sec-fetch-site": "same-site"}),
    ):
        response = student.http.post("/sign-out", data={"csrf_token": token}, headers=headers)
        assert response.status_code == 403
    assert heading(student.get("/account")) == "Your account"


def test_every_page_has_a_strict_policy(portal):
    for path, status in (("/sign-in", 200), ("/absent", 404), ("/static/style.css", 200)):
        page = portal.visitor().get(path)
        assert page.status_code == status
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
