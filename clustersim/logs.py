"""Keeping secrets and noise out of the log."""

import logging
import re

KEY = re.compile(r"(?<=/k8s/)\w+")


class WithoutKeys(logging.Formatter):
    """Leaves out the key of a real client wherever its address turns up, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return KEY.sub("<key>", super().format(record))


class RouteInsteadOfPath(logging.Filter):
    """Logs an address as its pattern, `/s/<slug:slug>/run`, because it may be the link of a share or a class."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        path = getattr(request, "path", "/")
        if path != "/":
            match = getattr(request, "resolver_match", None)
            record.msg = record.getMessage().replace(path, f"/{match.route}" if match else "/...")
            record.args = ()
        return True


class WithoutUpgrades(logging.Filter):
    """Drops uvicorn's advice to install WebSockets. `kubectl exec` asks for one, and is told why it cannot work."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not str(record.msg).startswith(("Unsupported upgrade request", "No supported WebSocket library"))


class RefusalsInOneLine(logging.Filter):
    """Drops the traceback of a request that Django turns away, such as one with too many files."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        return True
