"""A client that uses the portal's pages and forms as a person does."""

import html
import re
from collections import defaultdict

from tests.support.handles import SubmissionHandle
from tests.support.pages import heading, is_preview
from tests.support.refusals import watched
from tests.support.waiting import wait_for

PASSWORD = "a password for tests"


class Visitor:
    """Wraps an HTTP client, and sends each form with its token as a browser would."""

    def __init__(self, http, database):
        self.http = http
        self.database = database

    @property
    def course(self):
        return self.database.course

    def get(self, path, **options):
        return watched(self.http.get(path, **{"follow_redirects": True} | options))

    def token(self):
        """The token that this browser's forms must carry."""
        return re.search(r'name="csrf_token" value="(\w+)"', self.get("/account").text)[1]

    def post(self, path, /, files=None, **fields):
        """Sends a form, and says yes if it is asked about marks that would move."""
        response = self.propose(path, files, **fields)
        return self.confirm(response) if is_preview(response) else response

    def confirm(self, preview):
        """Presses Confirm on a preview of marks."""
        form = re.search(r'id="confirm-marks">(.*?)</form>', preview.text, re.S)[1]
        fields = defaultdict(list)
        for name, value in re.findall(
            r'<input type="hidden" name="(.*?)" value="(.*?)">', form, re.S
        ):
            fields[html.unescape(name)].append(html.unescape(value))
        return watched(self.http.post(str(preview.url), data=fields, follow_redirects=True))

    def propose(self, path, /, files=None, **fields):
        """Sends a form, and stops at a preview of marks."""
        data = {"csrf_token": self.token()} | fields
        return watched(self.http.post(path, data=data, files=files, follow_redirects=True))

    def sign_in(self, email, password):
        response = self.post("/sign-in", email=email, password=password)
        assert response.status_code == 200, response.text
        return self

    def submit(self, slug, files, course=None):
        """Uploads paths, or contents by name, and returns the answer, which may be a refusal."""
        if not isinstance(files, dict):
            files = {path.name: path.read_bytes() for path in files}
        parts = [("files", (name, content)) for name, content in files.items()]
        course = course or self.course
        return self.post(f"{course.problem_url(slug)}/submit", files=parts)

    def hand_in(self, slug, files, course=None):
        """Uploads files that must be taken, and returns the submission."""
        return submission_at(self.submit(slug, files, course))

    def verdict(self, response):
        """Waits for the verdict of the submission that a response leads to."""
        path = response.url.path
        wait_for(lambda: heading(self.get(path)) not in ("Queued", "Running"), 200)
        return heading(self.get(path))


def submission_at(response):
    """The submission whose page a response has ended at. It fails at any other page."""
    found = re.fullmatch(r"/submissions/(\d+)", response.url.path)
    assert response.status_code == 200, response.text
    assert found, response.text
    return SubmissionHandle(int(found[1]))
