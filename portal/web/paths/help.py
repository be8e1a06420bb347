"""The paths for the manual."""

PATHS = {
    "help": "/help",
    "help_picture": "/help/{picture}.png",
    "help_page": "/help/{page}",
}
