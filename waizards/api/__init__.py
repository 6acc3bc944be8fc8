"""The functions that `import waizards` offers. The commands call them too."""
