"""A problem's `packages`: resolved with pip, pinned, and found again for its jails."""
