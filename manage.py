#!/usr/bin/env python
from wordgames.cli import main

if __name__ == "__main__":
    main()
