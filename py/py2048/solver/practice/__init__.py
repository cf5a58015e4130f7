"""Practice for the contest problem: making tests, and checking a program on them.

outputs.py       reads the answers in a saved or pasted output
verdicts.py      says whether one answer is right, and why not
bugs.py          is the table of wrong solutions
wrong_slides.py  holds the wrong ways to slide a line that the table names
imitation.py     works out what a wrong solution would answer
diagnosis.py     finds the wrong solutions that give a program's answers
routes.py        lays out a route, and marks where a bug departs from the rules
squares.py       slides and lays out the square grids that the judges use
judges.py        says how each judge feeds a program, and which tests we make for it
suite.py         chooses 4x4 tests that catch every wrong solution
catching.py      builds one grid that a given wrong solution gets wrong
edges.py         builds grids at the ends of a judge's range
kinds.py         searches for grids of one kind, such as long or wide ones
program.py       runs a program as a judge does
shrinking.py     finds a simpler grid on which that program still fails
confirming.py    tries a suspected bug on fresh tests

The first two also run under MicroPython. The last three serve only the command. The page runs
the others in Pyodide.
"""
