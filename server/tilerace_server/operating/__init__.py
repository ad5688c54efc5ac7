"""What the operator's commands do. They work on the store, whether or not nodes are running."""
