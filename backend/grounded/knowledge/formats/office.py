"""Opens the zip that a Word or an Excel file is."""

import io
from zipfile import BadZipFile, ZipFile

from grounded.knowledge.types import UnreadableError

LARGEST_XML = 400 * 2**20

_OLD_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def office_package(data: bytes, suffix: str) -> ZipFile:
    if data.startswith(_OLD_CONTAINER):
        if _ENCRYPTED in data:
            raise UnreadableError("The file is protected by a password. Save a copy without one and add that.")
        raise UnreadableError(f"The file is in the legacy {suffix[:4]} format, whatever its name. Save it as {suffix}.")
    try:
        package = ZipFile(io.BytesIO(data))
    except BadZipFile as error:
        cause = "The file is damaged or cut off." if data.startswith(b"PK") else f"This is not a {suffix} file."
        raise UnreadableError(f"{cause} Open it and save it again as {suffix}.") from error
    if sum(part.file_size for part in package.infolist() if part.filename.endswith(".xml")) > LARGEST_XML:
        raise UnreadableError(f"The file unpacks to more than {LARGEST_XML // 2**20} MB. Split it.")
    return package
