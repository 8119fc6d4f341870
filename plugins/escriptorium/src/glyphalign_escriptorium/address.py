"""The address of a server, as users paste it."""

import ipaddress
import re

import httpx

from glyphalign import InputError

# Where eScriptorium's own routes begin. What stands before them is the folder that it is served from.
_ROUTE = re.compile(r"/(?:api|documents?|projects?|profile|login|models)(?:/|$)")
_DOCUMENT = re.compile(r"/documents?/(\d+)(?:[/?#]|$)")


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def server_root(text: str, *, allow_http: bool = False) -> httpx.URL:
    """The root, with its last slash, from a host name or the address of any page on the server."""
    text = text.strip()
    # These messages do not quote the address, since a mistyped one may hold a secret.
    try:
        url = httpx.URL(text if "://" in text else f"https://{text}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 0xFFFF:
        raise InputError("the server's address must look like https://escriptorium.example.org")
    if url.userinfo:
        raise InputError("the server's address must not hold a name or password; access is by API token")
    if url.scheme == "http" and not (allow_http or _is_this_machine(url.host)):
        raise InputError(
            f"{url.host}: http:// would send your token unencrypted; "
            "use https://, or give --allow-http on a network that you trust"
        )
    folder = _ROUTE.split(url.path)[0].rstrip("/")
    return httpx.URL(scheme=url.scheme, host=url.host, port=url.port, path=f"{folder}/")


def document_number(address: str, given: int | str | None) -> int:
    """The document that is named by its number, by the address, or by both alike."""
    if given is not None and not str(given).isdecimal():
        raise InputError(f"a document is named by its number, not {given!r}")
    found = _DOCUMENT.search(address.strip())
    if found and given is not None and int(found[1]) != int(given):
        raise InputError(f"the address is that of document {found[1]}, not {given}")
    number = found[1] if found else given
    if number is None:
        raise InputError("say with --document which document; `glyphalign escriptorium documents` lists them")
    return int(number)
