"""In: a config's `files`. Out: the files that they name, here or behind a URL."""
