"""Campaigns: a party, encounters prepared for it, and wounds that carry over."""
