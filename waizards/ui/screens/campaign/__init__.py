"""Shows the Campaign tab: the shop, the advisor and the battles between."""
