"""Every route, as every kind of person. A new route without an entry here fails."""

from core.api import API
from portal.api.app import create_api
from tests.support.api import api_of
from tests.support.assignments import assign
from tests.support.routes import NO_SUCH_ID, STUDENT, A, C, P, R, S, fill_in, usual_ids
from tests.support.scripts import UNCLEAR, WRONG

PEOPLE = (None, "student", "classmate", "assistant", "instructor", "outsider", "admin")
ANYONE = set(PEOPLE)
SIGNED_IN = ANYONE - {None}
ADMIN = {"admin"}
INSTRUCTORS = ADMIN | {"instructor"}
STAFF = INSTRUCTORS | {"assistant"}
OWNER = {"student"}
STUDENTS = OWNER | {"classmate"}  # the classmate is in another team
MEMBERS = STAFF | STUDENTS

WHO_MAY = [
    (ANYONE, "GET", "", "/healthz /sign-in /forgot /welcome/{token}"),
    (ANYONE, "POST", "", "/sign-in /forgot /welcome/{token}"),
    (SIGNED_IN, "GET", "", "/ /courses /account"),
    (SIGNED_IN, "POST", "/account", "/password /unlock /mail /tokens /tokens/{token_id}/revoke"),
    (ADMIN, "GET", "/admin", "/accounts /accounts/{user_id} /audit"),
    (ADMIN, "POST", "", "/courses /admin/accounts/{user_id} /admin/accounts/{user_id}/link"),
    (ADMIN, "GET", "/admin/accounts/{user_id}", "/merge /merge/{other_id}"),
    (ADMIN, "POST", "/admin/accounts/{user_id}", "/merge/{other_id}"),
    (ADMIN, "GET", "/admin", "/queues /mail"),
    (ADMIN, "POST", "/admin/mail", "/again /now"),
    (STAFF, "GET", C, "/mail"),
    (STAFF, "POST", C, "/mail/again"),
    (ADMIN, "POST", "/admin/queues", "/pause /retry /unpin"),
    (set(), "GET", "", "/metrics /worker/blobs/{digest}"),
    (set(), "HEAD", "", "/worker/blobs/{digest}"),
    (set(), "PUT", "", "/worker/blobs/{digest}"),
    (MEMBERS, "GET", "", f"{C} {C}/submissions {A} {P} {P}/package {P}/data/{{dataset}}/{{part}}"),
    (MEMBERS, "POST", P, "/submit"),
    (STUDENTS, "POST", A, "/team"),
    (STAFF, "GET", "", f"{A}/teams/{{team_id}} {C}/export"),
    (INSTRUCTORS, "POST", A + "/teams/{team_id}", "/rename /delete /members/{member_id}/remove"),
    (INSTRUCTORS, "GET", "", f"{A}/delete {P}/rename"),
    (INSTRUCTORS, "POST", "", f"{A}/delete {P}/rename {P}/delete"),
    (OWNER, "GET", P, "/uploads/{upload_id}"),
    (OWNER, "POST", "", P + "/uploads/{upload_id} " + S + "/mend"),
    (
        OWNER | STAFF,
        "GET",
        "",
        f"{S} {S}/progress {S}/flow {S}/scripts/{{role}} {S}/example/{{name}}",
    ),
    (OWNER | STAFF, "POST", S, "/retry"),
    (STAFF, "GET", C, "/people /gradebook /students/{user_id} /export/{name}"),
    (STAFF, "GET", "", f"{A}/teams {A}/submissions.zip {P}/mistakes"),
    (
        STAFF,
        "POST",
        C,
        "/announcements /announcements/{announcement_id}/remove /people/{user_id}/link",
    ),
    (STAFF, "POST", STUDENT + "/assignments/{assignment_id}", "/extension /lift"),
    (INSTRUCTORS, "POST", STUDENT, "/assignments/{assignment_id}/items/{item_id}/override"),
    (
        INSTRUCTORS,
        "GET",
        "",
        f"{C}/new-problem {C}/new-assignment {A}/edit {A}/items/{{item_id}}/regrade",
    ),
    (
        INSTRUCTORS,
        "POST",
        C,
        "/settings /people /people/invite /people/{user_id} /roster /roster/preview",
    ),
    (INSTRUCTORS, "POST", C, "/new-problem /new-problem/import /new-assignment"),
    (
        INSTRUCTORS,
        "POST",
        A,
        "/edit /teams /items/{item_id}/regrade /items/{item_id}/regrade/settle",
    ),
    (
        INSTRUCTORS,
        "GET",
        P,
        "/edit /edit/progress /edit/preview /edit/export /edit/{section} /edit/file/{path}",
    ),
    (
        INSTRUCTORS,
        "POST",
        P + "/edit",
        "/statement /statement/preview /stages /stages/{number} /rules /files",
    ),
    (INSTRUCTORS, "POST", P + "/edit", "/criteria /criteria/{number}"),
    (
        INSTRUCTORS,
        "POST",
        P + "/edit",
        "/datasets /datasets/{number} /datasets/{number}/files /solutions",
    ),
    (INSTRUCTORS, "POST", P + "/edit", "/{section}/remove /manifest /verify /import /open"),
    (INSTRUCTORS, "GET", "", f"{C}/similarity {R} {R}/pairs/{{pair_id}}"),
    (INSTRUCTORS, "GET", R, "/pairs/{pair_id}/case.html"),
    (INSTRUCTORS, "POST", "", f"{R} {R}/archives {R}/archives/{{archive_id}}/remove"),
    (INSTRUCTORS, "POST", R, "/pairs/{pair_id} /pairs/{pair_id}/penalty /penalties/{user_id}/undo"),
    (INSTRUCTORS, "POST", R, "/pairs/{pair_id}/penalties/{user_id}"),
    (SIGNED_IN, "GET", API, "/problems"),
    (MEMBERS, "GET", API, "/problems/{problem_id}/package"),
    (MEMBERS, "POST", API, "/problems/{problem_id}/submissions"),
    (OWNER | STAFF, "GET", API, "/submissions/{submission_id}"),
    (ANYONE, "POST", "", "/resume /sign-out"),
]
TABLE = {
    (method, prefix + end): who for who, method, prefix, ends in WHO_MAY for end in ends.split()
}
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
    assert routes == set(TABLE)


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
    wrong = []
    for (method, route), allowed in TABLE.items():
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
