"""The config's section for labels that someone has mended."""

from typing import Literal

from pydantic import Field

from reportgen.config.sources import Reading, TruthColumns


class Corrections(Reading):
    columns: TruthColumns = Field(default_factory=TruthColumns)
    unmatched: Literal["error", "ignore"] = "error"
    """What a correction means whose id is not in the predictions."""
