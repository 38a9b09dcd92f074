"""What counting hands on when an item has any number of labels. No table has a row per item or per set.

The tally's own `cells` and `groups` then say only whether an item is wholly right: `actual` is RIGHT or
no truth, and each model's answer is RIGHT, WRONG or no answer. Its `scores` are by class, as ever.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow as pa

if TYPE_CHECKING:
    from reportgen.tally import GroupCounts

RIGHT, WRONG = "right", "wrong"
NO_LABEL = ""


@dataclass(frozen=True)
class MultiLabel:
    """Of the labelled items. Each table has items, w and w2 by the keys shown, and classes appear by key.

    With `truth: none` they are of all the items, and no label is `actual`.

    `slice` and `value` are as in the cells: the whole, each slice's values and each period. The `baseline`
    keys exist only with a baseline, and are null for an item that it lacks. An item that is not `answered`
    has no row or no scores: it was given no label, and is never wholly right.
    """

    # slice, value, answered; how many labels the item has as hits, false and missed; baseline_hits,
    # baseline_false, baseline_answered. Every item is in one row, so these also give the totals.
    items: pa.Table
    # slice, value, answered, label; actual, predicted and baseline, each true or false. An item is in a
    # class's rows only if one of those is true: the rest of the total are that class's rejections.
    classes: pa.Table
    # missed, given: items that lack the one label and wrongly got the other, or NO_LABEL if they got no
    # wrong one. An item is in a row for each such pair. Of the whole only.
    swaps: pa.Table
    # With a group column. The profiles have the keys of `items` or of `classes`, but in the place of `slice`
    # and `value` they have slice:0, slice:1 and so on, as those of the tally's own `groups` do.
    item_groups: "GroupCounts | None" = None
    class_groups: "GroupCounts | None" = None
