"""The checksum in a result's metadata, which shows whether it was edited, and which page it is for."""

import re
import zlib

# A writer puts this into the file, before any of the user's text.
BLANK_CHECKSUM = "crc32-00000000"
_CHECKSUM = re.compile(rb"crc32-[0-9a-f]{8}(?= page-([0-9a-f]+)|)")


def with_checksum(content: bytes, page_key: str = "") -> bytes:
    """The content with its checksum in place of the blank one, followed by the key of its page."""
    blank = BLANK_CHECKSUM.encode()
    if page_key:
        content = content.replace(blank, b"%s page-%s" % (blank, page_key.encode()), 1)
    return content.replace(blank, b"crc32-%08x" % zlib.crc32(content), 1)


def has_checksum(content: bytes) -> bool:
    """Whether a file has one, even if it has been edited since."""
    return _CHECKSUM.search(content) is not None


def is_unedited(content: bytes) -> bool:
    """Whether a file has a checksum, and still fits it."""
    blanked, found = _CHECKSUM.subn(BLANK_CHECKSUM.encode(), content, 1)
    return bool(found) and with_checksum(blanked) == content


def page_key_of(content: bytes) -> str:
    """The key that follows a file's checksum; empty if there is none."""
    found = _CHECKSUM.search(content)
    return found[1].decode() if found and found[1] else ""
