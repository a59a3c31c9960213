from django.dispatch import Signal

# Sent after each committed write, before viewers hear of it, with `scenario`, `cluster`, and `result`: that of the
# command, or None where there was none.
scenario_changed = Signal()
