"""The paths for administration, and what monitors and browsers fetch."""

PATHS = {
    "admin_accounts": "/admin/accounts",
    "admin_account": "/admin/accounts/{user_id}",
    "admin_password_link": "/admin/accounts/{user_id}/link",
    "choose_account_to_merge": "/admin/accounts/{user_id}/merge",
    "merge_accounts": "/admin/accounts/{user_id}/merge/{other_id}",
    "audit_log": "/admin/audit",
    "admin_mail": "/admin/mail",
    "resend_admin_mail": "/admin/mail/again",
    "try_mail_now": "/admin/mail/now",
    "queues": "/admin/queues",
    "pause_lane": "/admin/queues/pause",
    "unpin_version": "/admin/queues/unpin",
    "retry_faults": "/admin/queues/retry",
    "clear_faults": "/admin/queues/clear",
    "health": "/healthz",
    "metrics": "/metrics",
    "static_file": "/static/{path:path}",
}
