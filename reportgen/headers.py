"""When two names are one column's, for those who read tables and those who write them."""

import unicodedata

from reportgen.config.fields import tidy


def loose(name: str) -> str:
    """A column's name without its case, spaces, hyphens and underscores, or the `# ` that numpy adds."""
    words = unicodedata.normalize("NFKC", tidy(name)).lower().removeprefix("# ").split()
    return "".join(words).replace("_", "").replace("-", "")
