"""Finding one fighter: picking them, or building them under the chosen rules."""
