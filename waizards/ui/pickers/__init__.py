"""Dialogs for choosing levels and scripts, which several tabs share."""
