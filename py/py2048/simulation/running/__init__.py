"""`simulate`, and the threads, processes and clusters that play its batches."""
