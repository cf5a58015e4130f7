"""The Lab: write a bot, and run it on many games."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.views import View


def create(app: "App") -> "View":
    from ui.lab.view import LabView

    return LabView(app)
