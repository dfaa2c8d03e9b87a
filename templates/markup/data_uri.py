"""Encoding a file as a data: URI."""

from base64 import b64encode


def data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
