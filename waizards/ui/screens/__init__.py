"""Holds the tabs, and the help and settings dialogs that all of them share."""
