"""The paths for signing in, and one's own account."""

PATHS = {
    "sign_in": "/sign-in",
    "sign_out": "/sign-out",
    "forgot_password": "/forgot",
    "resume_form": "/resume",
    "welcome": "/welcome/{token}",
    "account": "/account",
    "download_client": "/client/{wheel}",
    "choose_mail": "/account/mail",
    "change_password": "/account/password",
    "unlock_course": "/account/unlock",
    "create_token": "/account/tokens",
    "revoke_token": "/account/tokens/{token_id}/revoke",
}
