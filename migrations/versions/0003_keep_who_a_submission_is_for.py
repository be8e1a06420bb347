"""Keep who each submission is for"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Until now a submission counted for the present members of the team that it was sent for or, if it
# was sent alone, of its sender's present team. It had the extensions of the same people. A sender
# who had left the team got no mark from it, so she gets no credit here.
_CREDIT_PRESENT_TEAMS = """
INSERT INTO credits (created_at, submission_id, user_id, counts, sets_terms)
SELECT submission.created_at, submission.id, COALESCE(member.user_id, submission.user_id),
    TRUE, TRUE
FROM submissions AS submission
JOIN items AS item ON item.id = submission.item_id
LEFT JOIN team_places AS sender
    ON sender.assignment_id = item.assignment_id AND sender.user_id = submission.user_id
LEFT JOIN team_places AS member ON member.team_id = COALESCE(submission.team_id, sender.team_id)
WHERE member.user_id IS NOT NULL OR submission.team_id IS NULL
ORDER BY submission.id, member.number
"""


def upgrade() -> None:
    op.create_table(
        "credits",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("counts", sa.Boolean(), nullable=False),
        sa.Column("sets_terms", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submissions.id"], name=op.f("fk_credits_submission_id")
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_credits_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_credits")),
        sa.UniqueConstraint(
            "submission_id", "user_id", name=op.f("uq_credits_submission_id_user_id")
        ),
    )
    op.create_index("ix_credits_user_id", "credits", ["user_id"])
    op.execute(_CREDIT_PRESENT_TEAMS)
