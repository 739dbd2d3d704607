"""Makes a package such as numpy available to a student's program, inside Pyodide."""

import sys
from io import BytesIO
from zipfile import ZipFile

FOLDER = "/lib/packages"


def install(wheel: bytes) -> None:
    """Unpacks a wheel's bytes into FOLDER, and adds that folder to the import path."""
    with ZipFile(BytesIO(wheel)) as archive:
        archive.extractall(FOLDER)
    sys.path.append(FOLDER)
