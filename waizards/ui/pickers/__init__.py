"""Holds the dialogs for choosing levels and scripts, which several tabs share."""
