"""Lesson 13: things in a table that would give a meaningless result without any error."""

from collections.abc import Iterator

import pandas as pd

MARKERS = {"", "?", "-", "--", ".", "na", "n/a", "null", "missing"}


def problems(X: pd.DataFrame, y: pd.Series) -> Iterator[str]:
    if X.columns.empty:
        yield "No column is left to predict from."
    counts = y.value_counts()
    if len(counts) < 2:
        yield "The target needs at least two classes."
    elif counts.min() < 7:
        yield (
            f"Class {counts.idxmin()!r} has only {counts.min()} rows, and we need 7. Merge or drop "
            "rare classes. If the target is a quantity, this is regression: see lesson 12."
        )
    names = counts.index.str.lower()
    if names.has_duplicates:
        yield f"Labels {[*counts.index[names.duplicated(keep=False)]]} differ only in case."
    if names.isin(MARKERS).any():
        yield f"Label {counts.index[names.isin(MARKERS)][0]!r} looks missing: add it to na_values."

    for name, column in X.items():
        values = column.dropna()
        if pd.api.types.is_numeric_dtype(values):
            in_order = values.is_monotonic_increasing or values.is_monotonic_decreasing
            if in_order and values.is_unique and (values % 1 == 0).all():
                yield f"Column {name!r} looks like a row number: add it to IGNORE."
            continue
        values = values.astype(str)
        readable = pd.to_numeric(values, errors="coerce").notna()
        many_with_digits = values.nunique() > 20 and values.str.contains(r"\d").mean() > 0.5
        if not readable.all() and (readable.mean() > 0.8 or many_with_digits):
            yield (
                f"Column {name!r} was read as text, because of entries like "
                f"{values[~readable].iloc[0]!r}. Convert it to numbers, or add it to IGNORE."
            )
        elif values.nunique() > max(20, 0.9 * len(values)):
            yield f"Column {name!r} looks like an identifier or free text: add it to IGNORE."
