"""The admin's pages for accounts, for merging two of them, and for the audit log."""
