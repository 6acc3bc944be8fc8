"""The tabs, and the dialogs that all of them share."""
