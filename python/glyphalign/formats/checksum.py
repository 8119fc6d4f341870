"""The checksum that our files carry in their metadata, which shows whether anyone has edited them."""

from __future__ import annotations

import re
import zlib

# A writer puts this into the file, before any of the user's text.
BLANK_CHECKSUM = "crc32-00000000"
_CHECKSUM = re.compile(rb"crc32-[0-9a-f]{8}")


def with_checksum(content: bytes) -> bytes:
    """The content with its checksum in place of the blank one."""
    return content.replace(BLANK_CHECKSUM.encode(), b"crc32-%08x" % zlib.crc32(content), 1)


def has_checksum(content: bytes) -> bool:
    """Whether it has one, even if it has been edited since."""
    return _CHECKSUM.search(content) is not None


def is_unedited(content: bytes) -> bool:
    """Whether a file has a checksum, and still fits it."""
    blank = _CHECKSUM.sub(BLANK_CHECKSUM.encode(), content, 1)
    return has_checksum(content) and with_checksum(blank) == content
