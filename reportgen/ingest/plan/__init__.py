"""In: a config and its files' headers. Out: a Plan, which says what each column is."""
