"""Everything that touches the DOM. Runs under MicroPython; each folder loads when needed."""
