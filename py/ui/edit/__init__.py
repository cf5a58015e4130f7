"""Setting up a position."""

from ui.edit.view import EditView

create = EditView
