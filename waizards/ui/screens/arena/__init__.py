"""The Arena tab: watch scripts fight, and reload them as you edit."""
