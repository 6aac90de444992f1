"""Running scripts, each in a process of its own, and knowing when a result is stale."""
