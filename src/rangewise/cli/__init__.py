"""The command line: arguments in, views out. No poker logic."""
