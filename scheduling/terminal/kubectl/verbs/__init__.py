"""kubectl's verbs. Each module here declares one, as `VERB`."""
