from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from scheduling.storage.cleanup import abandoned_scenarios, clean_up

MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Remove abandoned sandboxes. Shares, labs and class results are always kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=90, help="untouched for this long (default: %(default)s)")
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, **options: Any) -> str:
        if not 1 <= options["days"] <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        before = timezone.now() - timedelta(days=options["days"])
        if options["dry_run"]:
            return f"Sandboxes to remove: {abandoned_scenarios(before).count()}."
        scenarios, steps, owners = clean_up(before)
        return f"Removed sandboxes: {scenarios}; steps that nothing leads to: {steps}; owners of nothing: {owners}."
