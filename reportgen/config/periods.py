"""The keys about earlier runs and time."""

from reportgen.config.fields import Section, Text


class History(Section):
    path: Text
