"""Sends a file for the browser to save."""

from io import BytesIO

from flask import Response, send_file

# What Python would guess depends on the machine, and Windows calls a CSV an Excel file.
_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def send(file: bytes, name: str, kind: str) -> Response:
    saved_as = f"{name}.{kind}"
    return send_file(BytesIO(file), _TYPES[kind], as_attachment=True, download_name=saved_as)
