"""One module a command. Each defines `command`, and its docstring begins with the line that `--help` lists."""
