"""One module a route: `#/NAME/ARG` is `NAME.show(app, ARG)`."""
