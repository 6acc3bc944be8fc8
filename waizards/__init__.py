"""WAIzards: a programming game in which scripted wizards fight on a tile grid."""
