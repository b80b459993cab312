"""The essential words of the causes that many refusals share, so that rewording one is one edit.

A player learns the cause only from the message, so a test of a refusal looks for it there.
"""

AT_LEAST = "at least"
AT_MOST = "at most"
BLANK = "blank"
CUT_SHORT = "cut short"
DAMAGED = "damaged"
MISSING = "missing"
NEWER = "newer"
NOT_DICE = "dice expression"
NOT_HERE = "not on this device"
NOT_OURS = "not a Fightcard"
NOT_WHOLE = "whole number"
TOO_DEEP = "nested"
TOO_LARGE = "too large"
TWICE = "twice"
UNKNOWN_FIELD = "not a known field"
