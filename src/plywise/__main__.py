import sys

from plywise.cli.main import main

sys.exit(main())
