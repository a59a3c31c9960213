"""What is stored in place of a cookie, a private link or a client's key."""

import hashlib


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
