"""Short digests that name what a page stores in a browser. Changing them would lose that work."""

import hashlib

import msgspec


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:12]
