"""The ordered, bounded, cancellable map, on threads or any executor."""
