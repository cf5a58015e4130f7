"""The menu: settings, past games, saved data and the list of keys."""

from ui.menu.menu import Menu

create = Menu
