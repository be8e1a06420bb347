"""Share marking out, and keep comments and requests"""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
