"""The `py2048` command, one subcommand to a file."""
