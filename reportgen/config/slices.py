"""The entries of `slices`."""

from reportgen.config.fields import Texts

Slices = Texts
