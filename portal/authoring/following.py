"""Keeps what names a stage or a criterion in step with it, when it is renamed or removed."""

from portal.authoring.draft import Draft, assign


def follow_renamed_table(draft: Draft, key: str, old: str | None, new: str | None) -> None:
    """Rewrites the mentions of a table of `[[key]]`. `new` is None if it has no name any more."""
    if old is None or old == new:
        return
    if key == "criterion":
        for dataset in draft.document.get("dataset", []):
            own = dataset.unwrap().get("criteria", {})
            if old in own:
                moved = own.pop(old)
                assign(dataset, "criteria", (own | {new: moved} if new else own) or None)
    elif new:
        for criterion in draft.document.get("criterion", []):
            if criterion.get("stage") == old:
                assign(criterion, "stage", new)
