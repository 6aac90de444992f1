"""Everything that is fitted, from how a table becomes columns to how a fit is written out."""
