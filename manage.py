#!/usr/bin/env python
import sys

from clustersim.bootstrap import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
