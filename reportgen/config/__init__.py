"""In: a YAML file, or a mapping. Out: a validated, frozen Config that knows each key's line."""

from reportgen.config.load import config_from, load_config
from reportgen.config.model import Config

__all__ = ["Config", "config_from", "load_config"]
