"""Rule learning. RIPPER and StRip run one search, and differ in how they count what rules cover.

Applying rules needs only `ruleset`, which imports neither Numba nor scikit-learn.
"""
