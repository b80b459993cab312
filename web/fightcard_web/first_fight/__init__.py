"""A newcomer's first fight: a close one against a bot, with a line of teaching at each new step."""
