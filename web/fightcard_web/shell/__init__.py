"""The app loop: routing, rendering, forms, background jobs and the `Host` protocol."""
