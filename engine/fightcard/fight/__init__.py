"""The shared record of a fight: its header, its events, and the referee that checks them."""
