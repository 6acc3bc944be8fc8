"""`python -m waizards` is the same program as `waizards`."""

from waizards.cli.main import main

if __name__ == "__main__":
    main()
