"""The image of each page of a batch: beside its file, in its zip, or where the user says."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

from glyphalign.batch.inputs import OcrFile
from glyphalign.errors import InputError, WrongCall
from glyphalign.files.image import IMAGE_SUFFIXES, find_image, frames, may_show, stem_of
from glyphalign.files.stored import Shelf, Stored, stamp


class ImageFinder:
    """Finds images. `given` is the user's folder of them, or the one image of a batch of one page."""

    def __init__(self, shelf: Shelf, given: str | None) -> None:
        self._shelf, self._given = shelf, given
        self._zip, self._by_stem = "", dict[str, list[str]]()
        self._page_folders: set[str] = set()

    def of_pages(self, ocr: OcrFile, names: Sequence[str | None]) -> list[Stored | None]:
        """For each page of a file, which calls their images `names`. Several may share one."""
        images: list[Stored | None] = []
        for number, (name, frame) in enumerate(zip(names, frames(names), strict=True)):
            image = self._find(ocr, name)
            images.append(image if image and may_show(image.name, name, number=number, frame=frame) else None)
        return images

    def version(self, image: Stored) -> str:
        """Changes when the image does, but not when only its rights or its zip do."""
        if image.member:
            return str(self._shelf.archive(image).entry(image.member).CRC)
        return stamp(image.path).rpartition(" ")[0]

    def _find(self, ocr: OcrFile, name: str | None) -> Stored | None:
        file = ocr.file
        base = PureWindowsPath(name).name if name else None
        if self._given and not Path(self._given).is_dir():
            return Stored.on_disk(self._given)
        if self._given:
            # In folders like those of the OCR files, or all in one.
            places = dict.fromkeys((ocr.relative, Path(file.name).name))
            found = next(filter(None, (find_image(Path(self._given, place), base) for place in places)), None)
        elif not file.member:
            found = find_image(file.name, name)
        elif zipped := self._in_zip(file, base):
            return zipped
        else:
            found = find_image(Path(file.path).with_name(Path(file.member).name), base)
        return Stored.on_disk(str(found)) if found else None

    def _in_zip(self, file: Stored, name: str | None) -> Stored | None:
        if self._zip != file.path:
            self._zip, self._by_stem, self._page_folders = file.path, {}, set()
            for member in self._shelf.archive(file).names:
                if member.lower().endswith(IMAGE_SUFFIXES):
                    self._by_stem.setdefault(stem_of(member), []).append(member)
                elif member.endswith(PurePosixPath(file.member).suffix):
                    self._page_folders.add(posixpath.dirname(member))
        folder = posixpath.dirname(file.member)

        def rank(member: str) -> tuple[int, bool]:
            shared = posixpath.commonpath([folder, posixpath.dirname(member)])
            return len(shared), PurePosixPath(member).name == name

        def is_near(member: str) -> bool:
            # Not in the folder of another manuscript, whose pages may have the same names.
            home = posixpath.dirname(member)
            return home in (folder, posixpath.dirname(folder)) or home not in self._page_folders

        for stem in (stem_of(name), stem_of(file.member)):
            if members := list(filter(is_near, self._by_stem.get(stem, ()))):
                zipped = Stored(file.name.removesuffix(f"/{file.member}"), file.path)
                return zipped.inside(max(members, key=rank))
        return None


def check_given_images(given: str | None, pages: int) -> None:
    """Refuse an image or folder that is missing, and one image for several pages."""
    if given and not Path(given).exists():
        raise InputError(f"{given}: No such file or directory")
    if given and pages > 1 and not Path(given).is_dir():
        raise WrongCall(f"--image {given}: for several pages, name the folder of their images")
