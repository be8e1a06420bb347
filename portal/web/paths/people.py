"""The paths for a course's people and teams."""

from portal.web.paths.prefixes import ASSIGNMENT, COURSE

PATHS = {
    "people": COURSE + "/people",
    "invite_everyone": COURSE + "/people/invite",
    "member": COURSE + "/people/{user_id:int}",
    "change_id_and_section": COURSE + "/people/{user_id:int}/details",
    "drop_member": COURSE + "/people/{user_id:int}/drop",
    "member_password_link": COURSE + "/people/{user_id:int}/link",
    "preview_roster": COURSE + "/roster/preview",
    "import_roster": COURSE + "/roster",
    "change_own_team": ASSIGNMENT + "/team",
    "teams": ASSIGNMENT + "/teams",
    "place_in_team": ASSIGNMENT + "/team-places",
    "team": ASSIGNMENT + "/teams/{team_id}",
    "rename_team": ASSIGNMENT + "/teams/{team_id}/rename",
    "delete_team": ASSIGNMENT + "/teams/{team_id}/delete",
    "remove_team_member": ASSIGNMENT + "/teams/{team_id}/members/{member_id}/remove",
}
