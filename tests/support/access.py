"""The sets of people whom a route may admit."""

PEOPLE = (None, "student", "classmate", "assistant", "instructor", "outsider", "admin")
ANYONE = set(PEOPLE)
SIGNED_IN = ANYONE - {None}
NOBODY = set()
ADMIN = {"admin"}
INSTRUCTORS = ADMIN | {"instructor"}
STAFF = INSTRUCTORS | {"assistant"}
OWNER = {"student"}
STUDENTS = OWNER | {"classmate"}  # the classmate is in another team
MEMBERS = STAFF | STUDENTS
