"""The paths for courses and their assignments."""

from portal.web.paths.prefixes import ASSIGNMENT, COURSE

PATHS = {
    "home": "/",
    "courses": "/courses",
    "course": COURSE,
    "course_settings": COURSE + "/settings",
    "post_announcement": COURSE + "/announcements",
    "remove_announcement": COURSE + "/announcements/{announcement_id}/remove",
    "course_submissions": COURSE + "/submissions",
    "course_mail": COURSE + "/mail",
    "resend_course_mail": COURSE + "/mail/again",
    "new_assignment": COURSE + "/new-assignment",
    "assignment": ASSIGNMENT,
    "edit_assignment": ASSIGNMENT + "/edit",
    "delete_assignment": ASSIGNMENT + "/delete",
}
