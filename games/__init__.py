import sys

from games import moved

sys.meta_path.insert(0, moved.Finder())
