"""Forms as Pydantic models: each type of field, and how a route is handed one."""

import io
from datetime import UTC, datetime
from typing import Annotated

import pytest
from fastapi import FastAPI
from pydantic import AfterValidator
from starlette.testclient import TestClient

from core.uploads.unpack import Source
from portal.web import fields
from portal.web.cleaning import email_address
from portal.web.exceptions import FormError
from portal.web.forms import Form, FormInput, SentFields
from portal.web.posted import Posted


class TermsForm(Form):
    title: Annotated[str, fields.one_line("a title")]
    email: Annotated[str, AfterValidator(email_address)] = "ada@example.edu"
    note: Annotated[str, fields.paragraph("the note")]
    zone: fields.Text = "UTC"
    counts: Annotated[str, fields.choice(["best", "last"], "Choose from the lists.")] = "best"
    mark: Annotated[float | None, fields.number("the mark", 0, 10, optional=True)]
    penalty: Annotated[float, fields.percentage("the penalty", 0)]
    size: Annotated[int, fields.whole_number("the size", 1, 50, if_blank=1)]
    due_at: Annotated[datetime | None, fields.moment("the deadline", is_end=True)]
    only: fields.OptionalId = None
    bonus: fields.Ticked
    submission: fields.Repeated
    points: Annotated[dict[str, str], fields.prefixed("points:")]


class UploadForm(Form):
    title: str
    file: fields.OneFile
    files: fields.Files


def validated(*texts):
    return FormInput(TermsForm, SentFields(texts)).validated(zone="Asia/Shanghai")


def test_a_file_in_place_of_text_never_counts_as_the_default():
    sent = SentFields([("title", "One")], [("only", Source("7", io.BytesIO()))])
    with pytest.raises(FormError, match="should be text"):
        FormInput(TermsForm, sent).validated(zone="UTC")


def test_what_is_not_sent_has_its_default_or_counts_as_empty():
    assert validated(("title", "One"), ("zone", ""), ("only", "")).model_dump() == {
        "title": "One",
        "email": "ada@example.edu",
        "note": "",
        "zone": "UTC",
        "counts": "best",
        "mark": None,
        "penalty": 0,
        "size": 1,
        "due_at": None,
        "only": None,
        "bonus": False,
        "submission": [],
        "points": {},
    }


def test_each_field_is_cleaned():
    typed = {
        "title": " A\n b ",
        "email": " Bo@Example.edu",
        "note": "a\r\nb\0",
        "zone": "Europe/Oslo",
        "counts": "last",
        "mark": "1,5",
        "penalty": "10 %",
        "size": " 3",
        "due_at": "2027-03-01T23:59",
        "only": "7",
        "bonus": "",
        "points:copy:sample": "2",
        "csrf_token": "ignored",
    }
    assert validated(*typed.items(), ("submission", "1"), ("submission", "2")).model_dump() == {
        "title": "A b",
        "email": "bo@example.edu",
        "note": "a\nb",
        "zone": "Europe/Oslo",
        "counts": "last",
        "mark": 1.5,
        "penalty": 10,
        "size": 3,
        "due_at": datetime(2027, 3, 1, 15, 59, 59, 999_999, UTC),
        "only": 7,
        "bonus": True,
        "submission": ["1", "2"],
        "points": {"copy:sample": "2"},
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("title", " ", "Give a title of 1 to 200 characters."),
        ("email", "a@b, c@d", "Give one email address, such as name@example.edu."),
        ("note", "x" * 5001, "Keep the note within 5,000 characters."),
        ("zone", "x" * 2001, "The field “zone” is wrong. String should have at most 2000"),
        ("counts", "", "Choose from the lists."),
        ("mark", "11", "Give the mark as a number from 0 to 10, to 2 decimals."),
        ("penalty", "101%", "Give the penalty as a number from 0 to 100, to 2 decimals."),
        ("size", "1.5", "Give the size as a whole number from 1 to 50."),
        ("due_at", "soon", "Give the deadline as a date and a time, such as 2027-03-01 23:59."),
        ("only", "0", "The field “only” is wrong. Input should be greater than or equal to 1."),
    ],
    ids=lambda value: value[:10],
)
def test_a_wrong_field_refuses_the_form_with_its_message(name, text, message):
    with pytest.raises(FormError) as refusal:
        validated(("title", "One"), (name, text))
    assert str(refusal.value).startswith(message)
    assert refusal.value.status == 422


def test_a_route_is_handed_the_text_and_files_and_validates_them_itself():
    app = FastAPI()

    @app.post("/")
    def upload(form: Posted[UploadForm]):
        try:
            values = form.validated()
        except FormError as error:
            return [form.typed["title"], str(error)]
        with values.file.open() as file:
            return [values.title, file.read().decode(), [each.name for each in values.files]]

    files = [("file", ("a.txt", b"A")), ("files", ("b.py", b"")), ("files", ("c.py", b""))]
    with TestClient(app) as http:
        taken = http.post("/", data={"title": "One"}, files=files)
        refused = http.post("/", data={"title": "Two", "file": "text"})
    assert taken.json() == ["One", "A", ["b.py", "c.py"]]
    assert refused.json() == ["Two", "Choose a file."]
