"""Sizes past which input is refused. Each is well above real use; docs/inputs.md lists them."""

CLASSES = 50_000
SLICE_VALUES = 1_000
LABEL_LENGTH = 1_000
CONFIG_BYTES = 5_000_000
CONFIG_DEPTH = 40
ROW_CHARACTERS = 16_000_000
MODELS = 20
