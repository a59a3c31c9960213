"""The descheduler, v0.34: one cycle of a DeschedulerPolicy. Where upstream goes by map order, this goes by name."""
