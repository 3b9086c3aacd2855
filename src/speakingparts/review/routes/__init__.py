"""The addresses of the app. A form gets JSON back: a `message`, or a page to `go` to."""
