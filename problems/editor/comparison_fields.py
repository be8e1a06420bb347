"""The editor's fields for a table `compare`, which a problem and a criterion both have."""

from problems.editor.field_types import CHOICE, FIELDS_OR_MEMBERS, NUMBER, SEPARATOR
from problems.editor.fields import Field, FieldGroup

_FORMATS = (("text", "Text"), ("json", "JSON, one value a line"))
_ORDERS = (("", "Automatic"), ("exact", "Exactly as expected"), ("any", "Any"))


def comparison_group(order_hint: str) -> FieldGroup:
    """Makes the group. `order_hint` says what it means to leave the order automatic."""
    inexact_hint = "Numbers such as 2, 3, or JSON members’ names. Empty: all but keys."
    fields = [
        Field("compare.format", "Format", CHOICE, "text", choices=_FORMATS),
        Field("compare.order", "Order of rows", CHOICE, "", order_hint, _ORDERS),
        Field("compare.tolerance", "Tolerance", NUMBER, hint="Empty: numbers as written."),
        Field("compare.separator", "Field separator", SEPARATOR, hint="\\t for a tab."),
        Field("compare.inexact", "Fields with the tolerance", FIELDS_OR_MEMBERS, hint=inexact_hint),
    ]
    return FieldGroup("Comparison", fields)
