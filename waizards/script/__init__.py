"""The script language: text, syntax tree, instructions, and messages for authors."""
