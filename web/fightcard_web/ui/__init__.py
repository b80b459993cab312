"""The controls that every screen shares, and the actions behind them."""
