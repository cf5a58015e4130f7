"""`hint` and `review`, as the library offers them."""
