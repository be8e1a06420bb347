"""Reads forms off a page, and sends them as a browser without JavaScript would."""

from urllib.parse import urlsplit

from tests.support.pages import soup
from tests.support.refusals import watched

SAME_ORIGIN = {"Sec-Fetch-Site": "same-origin"}


class PageForm:
    """The first form of a page that posts to `action`, and has what the selector `having` finds."""

    def __init__(self, visitor, page, action, having=None):
        response = visitor.get(page) if isinstance(page, str) else page
        self.visitor = visitor
        self.action = action
        self.having = having
        for form in soup(response).select("form[method=post]"):
            targets = [form.get("action") or str(response.url)]
            targets += [button["formaction"] for button in form.select("[formaction]")]
            fitting = [target for target in targets if urlsplit(target).path == action]
            if fitting and (having is None or form.select_one(having)):
                self.tag = form
                self.target = fitting[0]
                return
        raise AssertionError(f"No form for {action} in {response.status_code}: {response.text}")

    def on(self, response):
        """The same form on the page that came back."""
        return PageForm(self.visitor, response, self.action, self.having)

    @property
    def fields(self):
        """What it sends untouched, as a list of values for each name."""
        fields = {}
        for control in self.tag.select("input[name], select[name], textarea[name]"):
            value = None if control.has_attr("disabled") else _value_of(control)
            if value is not None:
                fields.setdefault(control["name"], []).append(value)
        return fields

    def __getitem__(self, name):
        return self.fields.get(name, [None])[-1]

    @property
    def is_folded_away(self):
        return any(not fold.has_attr("open") for fold in self.tag.find_parents("details"))

    def send(self, typed=(), files=None, headers=SAME_ORIGIN, follow_redirects=True):
        """`typed` holds what is typed, chosen and pressed. None takes a tick away."""
        names = {each["name"] for each in self.tag.select("[name]")}
        assert set(dict(typed)) <= names, f"{self.action} has only {names}"
        data = {
            name: value for name, value in (self.fields | dict(typed)).items() if value is not None
        }
        response = self.visitor.http.post(
            self.target, data=data, files=files, headers=headers, follow_redirects=follow_redirects
        )
        return watched(response)


def _value_of(control):
    if control.name == "textarea":
        return control.get_text().removeprefix("\n").replace("\n", "\r\n")
    if control.name == "select":
        option = control.select_one("option[selected]") or control.select_one("option")
        return option.get("value", option.get_text()) if option else None
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") else None
    return None if control.get("type") == "file" else control.get("value", "")
