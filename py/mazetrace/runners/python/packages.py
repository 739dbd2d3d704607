"""Makes a package such as numpy available to a student's program, inside Pyodide."""

import sys
from io import BytesIO
from zipfile import ZipFile

FOLDER = "/lib/packages"


def install(wheel: bytes) -> None:
    with ZipFile(BytesIO(wheel)) as archive:
        archive.extractall(FOLDER)
    sys.path.append(FOLDER)
