"""The thin adapter over browser APIs. Nothing else imports `js`."""
