"""The rules of a course that both the portal and the workers go by."""
