"""Keeping secrets out of the log."""

import logging


class RouteInsteadOfPath(logging.Filter):
    """An address may be the link of a share or a class, so the log names its pattern: `/s/<slug:slug>/run`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        path = getattr(request, "path", "/")
        if path != "/":
            match = getattr(request, "resolver_match", None)
            record.msg = record.getMessage().replace(path, f"/{match.route}" if match else "/...")
            record.args = ()
        return True
