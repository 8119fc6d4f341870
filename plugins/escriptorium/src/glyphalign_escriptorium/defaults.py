"""What the command line and the function have to agree on."""

TOKEN_VARIABLE = "ESCRIPTORIUM_TOKEN"
DEFAULT_TARGET = "aligned"
# Enough to keep a server busy while pages are aligned, and few enough to leave it to its other users.
DEFAULT_REQUESTS = 4
