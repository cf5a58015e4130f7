"""`python -m py2048`."""

import sys

from py2048.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
