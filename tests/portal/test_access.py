"""Every route, as every kind of person. A new route without an entry in `areas` fails."""

from core.api import API
from portal.api.app import create_api
from tests.support.access import ANYONE, PEOPLE, STUDENTS
from tests.support.api import api_of
from tests.support.areas import AREAS, WHO_MAY
from tests.support.assignments import assign
from tests.support.routes import NO_SUCH_ID, fill_in, usual_ids
from tests.support.scripts import UNCLEAR, WRONG

VALUES = {"dataset": "sample", "part": "0", "role": "mapper.py", "token": "1", "digest": "1"}
VALUES |= {"member_id": NO_SUCH_ID}
VALUES |= {"section": "files", "path": "in.txt", "token_id": NO_SUCH_ID, "name": "marks.csv"}


def test_the_table_lists_exactly_the_routes_that_there_are(portal):
    schemas = {"": portal.app.openapi(), API: create_api(portal.services).openapi()}
    routes = {
        (method.upper(), prefix + path)
        for prefix, schema in schemas.items()
        for path, methods in schema["paths"].items()
        for method in methods
    }
    assert routes == set(WHO_MAY)


def test_each_route_admits_whom_the_table_says(either_portal):
    portal = either_portal
    visitors = {who: portal.visitor(who) for who in PEOPLE}
    apis = {who: api_of(portal, who)[0] if who else visitors[None].http for who in PEOPLE}
    assignment = assign(visitors["instructor"], team_size="2")
    for who in STUDENTS:
        visitors["instructor"].post(assignment.teams_url, who=f"{who}@example.edu", name=who)
    submission = visitors["student"].hand_in("copy", WRONG)
    visitors["student"].submit("copy", UNCLEAR)
    visitors["classmate"].submit("copy", WRONG)
    visitors["instructor"].post(assignment.item.similarity_url)
    portal.work()
    portal.give_counterexample(submission, name=VALUES["name"])
    tokens = {who: visitor.token() for who, visitor in visitors.items()}

    values = usual_ids(portal) | VALUES
    for area in AREAS:
        if hasattr(area, "prepare_access"):
            values |= area.prepare_access(portal, visitors)
    wrong = []
    in_order = sorted(WHO_MAY.items(), key=lambda row: row[0] == ("POST", "/sign-out"))
    for (method, route), allowed in in_order:
        path = fill_in(route, values)
        for who in PEOPLE:
            if route.endswith("/settle"):
                visitors["instructor"].post(path.removesuffix("/settle"), which="all")
            http = apis[who] if route.startswith(API) else visitors[who].http
            form = {"csrf_token": tokens[who], "action": "open"} if method == "POST" else None
            reply = http.request(method, path, data=form, follow_redirects=False)
            is_sent_away = (
                reply.headers.get("location", "").startswith("/sign-in") and allowed != ANYONE
            )
            is_kept_out = (
                is_sent_away
                or reply.status_code == 404
                or (reply.status_code == 401 and allowed != ANYONE)
            )
            if is_kept_out == (who in allowed) or (
                reply.status_code >= 500 and route != "/healthz"
            ):
                wrong.append((method, route, who, reply.status_code))
    assert wrong == []
