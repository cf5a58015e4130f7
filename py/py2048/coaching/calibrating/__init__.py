"""The fit that turns what the coach's networks say into chances. Every run writes the same file.

    python -m py2048.coaching.calibrating py/py2048/coaching/calibration.json

Run it again whenever the coach changes.
"""
