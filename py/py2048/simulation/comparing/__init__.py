"""`compare`, and keeping each bot of a class in a process of its own."""
