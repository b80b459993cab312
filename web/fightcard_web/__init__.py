"""The browser app: routes, screens and templates over the engine. Not a public API."""
