import sys

from rformula.interfaces.command_line import main

if __name__ == "__main__":
    sys.exit(main())
