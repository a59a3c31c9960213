"""Objects made from flags: the commands under `kubectl create`."""
