# Python imports this as it starts. An editor puts a project's top folder on the path, so that
# src/main.py can import src.jug. Here it comes last, so that a draft cannot hide a standard module.
import os
import sys

sys.path += os.environ["POTS_SOURCE_FOLDERS"].split("\n")
