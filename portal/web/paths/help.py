"""The paths for the manual."""

PATHS = {
    "help": "/help",
    "help_picture": "/help/{figure}.png",
    "help_page": "/help/{page}",
}
