"""The lab and the review on the page."""
